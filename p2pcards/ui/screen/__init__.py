"""The full screen.

`flow` shows the pages that the snapshot calls for. A page draws on a `canvas` and turns keys into
commands, and `app` stands between the pages and the terminal.
"""
