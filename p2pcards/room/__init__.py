"""The waiting room, with no I/O. It needs no agreement: one laptop keeps it, and tells the others.

`room` is what the keeper says, and `waiting_room` is how a laptop follows or becomes the keeper.
`admissions` says who may be at the table, and `door` is where the others ask to be let in.
"""
