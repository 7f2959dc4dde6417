"""Turns the laptops in a room into a card table.

Only `p2pcards.api` and `p2pcards.testing` are public. The other packages may change at any time.
"""

__version__ = "1.0.0"
