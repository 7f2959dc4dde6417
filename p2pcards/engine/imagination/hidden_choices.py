"""The rivals' choices and the table's picks that a seat has not been told of.

Every laptop knows them, though a game may show them to nobody, as with a secret number. Only the
pack knows what it shows. So each is tested: the game is played again with something else in its
place. If the seat hears and sees just the same, it cannot know which it was.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from p2pcards.api._search import spread

from ..inputs import Action, Input, Moved, Opened
from ..requests import Asking, Opening
from .recollection import Recollection, Rerun, Script

#: Of one choice's alternatives, no more than this are tested.
_MOST_ALTERNATIVES = 24


@dataclass(frozen=True)
class Choice:
    """A pick or a rival's move, and all that it might have been."""

    place: int  #: Among the picks, or in the journal.
    seat: int | None  #: None for a pick.
    made: Action | int
    possible: Sequence[Action | int]

    @property
    def key(self) -> tuple[int, int | None]:
        return self.place, self.seat


def choices_in(past: Recollection) -> list[Choice]:
    """Those that had an alternative. Which card a rival has picked is taken to be seen."""
    choices = []

    def note(run: Rerun, place: int) -> None:
        for asking, action in _moves_in(run, past.script.journal[place]):
            if action.seat != past.seat:
                choices.append(Choice(place, action.seat, action, _alternatives(asking, action)))

    with past.rerun(watch=note) as run:
        for place, count in run.chance.counts.items():
            possible = spread(range(count), _MOST_ALTERNATIVES)
            choices.append(Choice(place, None, past.script.picks[place], possible))
    return [each for each in choices if any(other != each.made for other in each.possible)]


def redraw(script: Script, doubts: Sequence[Choice], random: Random) -> Script:
    changed = script.copy() if doubts else script
    for doubt in doubts:
        changed.change(doubt.place, random.choice(doubt.possible))
    return changed


def _moves_in(run: Rerun, happened: Input) -> Iterator[tuple[Asking, Action]]:
    match run.request, happened:
        case Asking() as asking, Moved(action) if not action.envelope:
            yield asking, action
        case Opening(envelopes), Opened(answers):
            for moved in answers:
                yield envelopes[moved.action.seat].asking, moved.action


def _alternatives(asking: Asking, made: Action) -> list[Action]:
    """The seat's moves with the same cards: by another offer, choice or amount."""
    actions = []
    for found in asking.offers:
        offer = found.offer
        is_alike = offer.name == made.name or not (made.picks or found.takes_card or offer.text)
        if found.seat != made.seat or found.number != made.offer or not is_alike:
            continue
        numbers: Sequence[int | None] = found.choice_numbers()
        for choice in numbers or [None]:
            amounts = found.amounts(choice)
            for amount in spread(amounts, _MOST_ALTERNATIVES) if amounts else [None]:
                parts = {"choice": choice, "amount": amount, "covers": found.covers}
                actions.append(replace(made, name=offer.name, **parts))
    return [actions[place] for place in spread(range(len(actions)), _MOST_ALTERNATIVES)]
