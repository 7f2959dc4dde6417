"""The full screen. `visit` is the flow; pages draw on a `canvas`; `app` meets the terminal."""
