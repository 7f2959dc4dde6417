"""One laptop at one table, with no I/O: a waiting room, and one game after another.

`table_state` passes messages and time on to the rest. `games` holds the current game and its files.
`starting` begins a game once all its laptops have stored it. `going_on` makes a new one when a game
is stuck, and `other_games` decides when to join one that others are playing. `past_games` serves
logs to those who missed them. `removals` shuts the door behind those who are put out.
"""
