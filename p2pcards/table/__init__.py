"""A laptop at a table, with no I/O: messages and the time go in, and messages come out.

`sitting` is the whole of it: a waiting `room`, and a `member` for each game. A member keeps the
log with Raft and folds what is settled into its `ledger`, whose `referee` feeds the engine.
"""
