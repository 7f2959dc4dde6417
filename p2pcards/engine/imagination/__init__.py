"""Imagining how a game might stand, from what one seat has seen. It works for any pack.

A game is a coroutine, and cannot be copied. So each imagined game is played again from its start,
with the real game's inputs, up to the present. Only what the seat has not seen is different:

1. `recollection` copies what the seat knows out of the live game, and replays it.
2. `hidden_cards` deals the faces that the seat has not seen, so that they fit all that was claimed.
3. `hidden_choices` finds the rivals' moves and the table's picks that the seat could not tell from
   others, so that those are drawn afresh too.
4. `worlds` puts these together, makes a move, and plays the deal out at random.

The pack's code then runs on cards that were never dealt. `sandbox` keeps that from doing harm.
"""
