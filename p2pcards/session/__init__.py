"""The shell round the core: sockets, files, threads and the clock. Front ends meet it at one seam.

A front end is given a `client`. It draws the client's `snapshot`, and sends it `commands`. Those
three modules are all that it may import. Behind them:

- `program` leads the laptop's owner from the `lobby` to a table and back. The `laptop` knows how to
  open, join or resume a table, and each of those gives a `session`.
- A `session` steps one table, with its `network`, its `files` and its `guests`.
- The session has a `participant` for each person here. When the table has stepped, that makes the
  person's next snapshot with the `describe_` modules.
- `handler` carries out every command, or refuses it.
"""
