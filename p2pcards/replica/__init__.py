"""One laptop's part in one game, with no I/O: messages and the time go in, and messages come out.

A `replica` keeps the log with Raft. Its `log_reader` takes what is settled into a ledger. What the
laptop has to say goes through its `outbox`, whether a player, `auto_replies`, `attendance` or the
`bot_runner` wrote it. While the laptop leads, its `leader` appends everyone's entries. `stalls`
notices when the game cannot go on.
"""
