"""The pack author's test kit. Only the names listed here are public."""

from p2pcards.engine.moves import RefusedError

from ._tabletop import Tabletop

__all__ = ["RefusedError", "Tabletop"]
