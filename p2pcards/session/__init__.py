"""The trio shell round a table, and the one seam for front ends.

A `laptop` opens or joins a table, which gives a `session`. The session owns the sockets, the files,
the threads and the clock. It gives a front end one `person`, who has a `snapshot`, `events` and
`commands`. Front ends only draw and send, and import nothing below this package but the pack API.

The few helpers that they need from further down are passed on here.
"""

from p2pcards.engine.events import jsonable
from p2pcards.engine.legal_moves import Details
from p2pcards.errors import Phrase, UserError, first_error
from p2pcards.formats.names import MAX_NAME
from p2pcards.packs.options import chosen_in
from p2pcards.room.admissions import Admissions
from p2pcards.text import MAX_TEXT, clean

__all__ = [
    "MAX_NAME",
    "MAX_TEXT",
    "Admissions",
    "Details",
    "Phrase",
    "UserError",
    "chosen_in",
    "clean",
    "first_error",
    "jsonable",
]
