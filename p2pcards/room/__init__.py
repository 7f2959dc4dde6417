"""The waiting room, with no I/O.

One laptop, the *keeper*, decides what it holds and tells the rest. `room` is what the keeper says,
and `waiting_room` is how a laptop follows or becomes the keeper. `admissions` says who may be at
the table, and `door` is where the others ask to be let in.
"""
