"""The race for one card: who shouted, in what order, and how far apart."""

from collections.abc import Iterator

from p2pcards.api import Move, Offer, Role, Seat, Table, Text

from .judge import language_names

#: A row of a banner: who it was, their word or that they passed, and their time.
Result = tuple[Seat, Text | str, Text | str]


def seats_named(table: Table, names: str) -> list[Seat]:
    wanted = [name.strip().lower() for name in names.split(",")]
    return [seat for seat in table.seats if seat.name.lower() in wanted]


class Race:
    """Collects the shouts for one card, earliest first. Each seat shouts or passes once."""

    def __init__(self, table: Table, category: str, letter: str) -> None:
        self.category = category
        self.letter = letter
        self._table = table
        self._early = seats_named(table, table.options["head_start"])
        self._lead = table.options["head_start_seconds"] if self._early else 0
        self._timer = table.timer()
        self._silent = list(table.seats)
        self._shouts: list[Move] = []  # that are yet to be judged
        self._moves: list[Move] = []

    async def next_shout(self) -> Move | None:
        """The earliest shout not yet judged. The others get a moment to finish their word."""
        table = self._table
        timer = self._timer
        table.about = {"category": self.category, "letter": self.letter}
        timer.seconds = table.options["seconds"] + self._lead
        named = language_names(table)
        prompt = Text("race", category=Text(self.category), letter=self.letter, language=named)
        running = not self._shouts
        while running and self._silent:
            move = await table.ask(*self._offers(), prompt=prompt, within=timer)
            if move is None:
                break
            self._silent.remove(move.seat)
            self._note(move)
        table.about = {}
        for seat in table.seats:
            seat.tag = None
        return self._shouts.pop(0) if self._shouts else None

    def behind(self, first: Move) -> Text | str:
        """How close the runner-up came."""
        if not self._shouts:
            return ""
        return Text("behind", seat=self._shouts[0].seat, seconds=_margin(first, self._shouts[0]))

    def results(self) -> list[Result]:
        """Everyone's word with their time, from the fastest on."""
        shouts = [move for move in self._moves if move.name != "pass"]
        rows: list[Result] = [
            (move.seat, move.text or Text("buzzer"), Text("took", seconds=float(move.seconds)))
            for move in shouts
        ]
        passes = (move.seat for move in self._moves if move.name == "pass")
        return rows + [(seat, Text("passed"), "") for seat in passes]

    def note_feats(self, winner: Move) -> None:
        table = self._table
        seat = winner.seat
        seconds = float(winner.seconds)
        kind = "fastest-word" if winner.text else "fastest-buzz"
        table.feat(-seconds, kind, seat, word=winner.text, seconds=seconds)
        if winner.text:
            table.feat(len(winner.text), "longest-word", seat, word=winner.text)
        if self._shouts:
            margin = _margin(winner, self._shouts[0])
            table.feat(-margin, "closest-race", seat, rival=self._shouts[0].seat, seconds=margin)

    def _note(self, move: Move) -> None:
        table = self._table
        self._moves.append(move)
        if move.name == "pass":
            move.seat.tag = "passed"
            return
        if self._shouts:
            table.say("behind", move.seat, seconds=_margin(self._shouts[0], move))
        else:
            table.say("shouted" if move.text else "buzzed", move.seat, word=move.text)
            self._timer.seconds = move.seconds + table.paced(table.options.get("finish_seconds", 1))
        self._shouts.append(move)

    def _offers(self) -> Iterator[Offer]:
        for seat in self._silent:
            delay = 0 if seat in self._early else self._lead
            typed = seat.bot or self._table.options["answer"] == "type"
            yield Offer(
                seat, "shout" if typed else "buzz", text=typed, role=Role.SHOUT, delay=delay
            )
            yield Offer(seat, "pass", role=Role.PASS, delay=delay)


def _margin(first: Move, later: Move) -> float:
    return round(later.seconds - first.seconds, 3)
