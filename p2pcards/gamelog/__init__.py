"""Turning a settled log into a game. Everything here is a pure function of that log.

The `ledger` reads each record, and hands it on: comings, goings and votes to `membership`, which
keeps the `roster`; steps of a deal to the dealer; and moves to the `referee`, which feeds them to
the engine in the order of their stamps. `verify` does the same with a saved file. `revision1` holds
what the first release's games do differently.
"""
