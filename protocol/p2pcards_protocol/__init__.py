"""The p2pcards protocol: no I/O, no clock reads and no game. `docs/protocol.md` describes it.

This package is private to p2pcards. Its wire and file formats are versioned; its Python is not.
"""
