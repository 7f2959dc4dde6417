import os


def games(quick, thorough):
    """How many games to play. `P2PCARDS_THOROUGH=1` plays many more."""
    return thorough if os.environ.get("P2PCARDS_THOROUGH") else quick
