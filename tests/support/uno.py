"""UNO Flip positions, written as a player would say them."""

from p2pcards.api import Face, HouseRule, Option
from p2pcards.packs.registry import PackRegistry
from p2pcards.testing import Tabletop
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import DARK, EDITIONS, LIGHT

COLOURS = {colour.name: colour for colour in (*LIGHT, *DARK)}
NAMES = ["Ann", "Ben", "Cem", "Dea", "Eva", "Fay", "Gus", "Hal", "Ida", "Jon"]
HOUSE_RULES = PackRegistry().rulebook("uno-flip").house_rules


def card(text):
    *colour, label = text.split()
    return Face(label, COLOURS[colour[0]] if colour else None)


def cards(text):
    return [card(part) for part in text.split(",") if part.strip()]


def spell(face):
    return f"{face.colour.name} {face.label}" if face.colour else face.label


class Position(Tabletop):
    """Ann is first to play. `stock` is drawn next; with `only`, there is nothing under it.

    `backs` pairs up with the hands in order, then the top card, then the stock.
    """

    def __init__(self, *hands, top="red 5", stock="", backs="", only=False, **options):
        held = [cards(hand) for hand in hands]
        upcoming = [*cards(top), *cards(stock)]

        class Dealt(HouseRule, UnoFlip):
            option = Option("dealt", False)

            async def play_round(self, dealer):
                await super().play_round(self.table.seats[-1] if self._round == 1 else dealer)

            def deal(self):
                if self._round > 1:
                    return super().deal()
                for seat, hand in zip(self.table.seats, held, strict=True):
                    self.stock.deal(seat.hand, len(hand))
                if only:
                    self.table.pile().add(*list(self.stock)[: -len(upcoming)])
                return None

        super().__init__(
            UnoFlip,
            NAMES[: len(hands)],
            options={"dealt": True, **options},
            house_rules=[*HOUSE_RULES, Dealt],
            deck=[face for hand in held for face in hand] + upcoming,
            backs=cards(backs),
        )

    def put(self, name, text, move="play", naming=None):
        self.play(name, move, card(text), COLOURS.get(naming))

    def name(self, name, colour):
        self.play(name, "colour", choice=COLOURS[colour])

    def hand(self, name):
        return [spell(each.face) for each in self.view(name).hand]

    def offered(self, name):
        """Cards by their faces, and the other moves by their names. A wild is listed once."""
        moves = {m.card.id if m.card else m.id: m for m in self.view(name).moves}.values()
        return [spell(m.card.face) if m.card else m.name for m in moves]

    def said(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def turn(self):
        (name,) = self.view().awaited
        return name

    @property
    def top(self):
        return spell(self.view().piles[1].top.face)


def dark(*hands, top="pink 5", **options):
    """A position on the dark side, with Ben to play: Ann has just played a Flip."""
    sizes = [len(cards(hand)) for hand in hands]
    fronts = iter(
        f
        for f in EDITIONS["basic"].side(False)
        if f.colour == COLOURS["blue"] or f.colour == COLOURS["green"]
    )
    light = [", ".join(spell(next(fronts)) for _ in range(size)) for size in sizes]
    light[0] = f"red flip, {light[0]}"
    backs = ", ".join(["purple 9", *hands, top])
    game = Position(*light, top="red 5", backs=backs, **options)
    game.put("Ann", "red flip")
    return game
