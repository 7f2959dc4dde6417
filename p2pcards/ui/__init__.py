"""What players see: the full `screen`, the `web` page, or plain or JSON `lines`."""
