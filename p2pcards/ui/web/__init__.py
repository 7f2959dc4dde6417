"""The page on which phones and other browsers play.

The page runs no rules. It sends what is tapped by POST, and is sent its own seat's snapshot as
server-sent events, already in its language. Both ways are sealed. `static/` is the page itself, and
the rest, from the outside in:

- `connections`: accepts sockets, within limits, and loads the rest in time for the first;
- `http`: gives a socket to Hypercorn;
- `guard`: refuses requests that are foreign, too large or too many;
- `routes`, `sealing`: what a request is, once it is opened;
- `visits`: who gets in, and `orders`: what a guest's taps do;
- `stream`, `teller`, `room_json`, `game_json`, `wording`: what a page is told.
"""
