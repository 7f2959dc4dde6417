"""What players see: the full screen, plain lines or JSON lines."""
