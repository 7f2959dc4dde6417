"""The page on which phones and other browsers play.

The page runs no rules. It sends commands by POST, and is sent its own seat's snapshot as
server-sent events, already in its language. Both ways are sealed. `static/` is the page itself, and
the rest, from the outside in:

- `connections` accepts sockets, within limits, and loads the rest in time for the first.
- `http` gives a socket to Hypercorn.
- `guard` refuses requests that are foreign, too large or too many.
- `routes` and `sealing` open a request, and `messages` says what is in it.
- `visits` decides which guests get in, and `orders` carries out what they send.
- `teller` keeps a page up to date, with what `wording` has put into its language.

The laptop's owner has the same page with more screens. It comes from a second server,
`owner_server`, at which `owner_visits` decides who gets in.
"""
