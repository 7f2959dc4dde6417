"""Help for one person: the bot's choice if they ask, and more if the opener gave them help."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from p2pcards.api import HELP_FOR, Bot, Level, Plan, Role, Text, View
from p2pcards.engine.thought import LONGEST_THOUGHT_MS, Thought, can_search
from p2pcards.engine.view import View as LiveView
from p2pcards.errors import PACK_ERRORS, UserError
from p2pcards.language import Phrase
from p2pcards.packs.options import chosen_in
from p2pcards.packs.registry import PackRegistry
from p2pcards.replica.replica import Replica

from .snapshot import Advice


@dataclass
class Hints:
    """A hard bot that looks at the person's own view. It is asked once for each set of moves.

    It never points out a catch or joins a race. Only a person with help is given part of a word.
    A bot that searches does so in the background, and its hint comes within a second.
    """

    registry: PackRegistry
    _now: Callable[[], float]
    _wake: Callable[[], object]  # has the table step, which starts a search
    is_practice: bool = False  #: The person has help, and a hint at every move.
    asked_in: object = None  #: The situation in which the person last asked for a hint.
    _bot: tuple[Replica, Bot] | None = None
    _heard: int = 0  #: How many of the game's events the bot has been told.
    _planned_in: object = None
    _advice: Advice | None = None
    _thought: Thought | None = None
    _thinks_until: float = 0

    @property
    def due(self) -> float:
        """When a search will be cut short."""
        return self._thinks_until if self._thought else float("inf")

    def state(self) -> object:
        """Finish a search whose time has come. The result changes whenever the advice may."""
        thought = self._thought
        if thought and (thought.is_over or self._now() >= self._thinks_until):
            self._drop_thought()
            self._advice = None
            with suppress(*PACK_ERRORS):
                self._advice = _in_words(thought.result())
        return self.asked_in, self._advice

    def ask(self, replica: Replica, seat: int, view: LiveView) -> None:
        """Raises `UserError` if there is no hint to give."""
        view = view.without_asides()
        if not view.moves:
            raise UserError("There is nothing to hint at now.")
        if _is_contest(view) and not self._has_help(view):
            raise UserError("There are no hints in a race, unless the opener gives you help.")
        if self._from_bot(replica, seat, view) is None:
            raise UserError("There is nothing to hint at now.")
        self.asked_in = _situation(replica, view)

    def advice(self, replica: Replica, seat: int | None, whole: LiveView) -> Advice | None:
        """What to show the person now."""
        has_help = self._has_help(whole)
        if seat is None or not (has_help or self.asked_in):
            return None
        calls = [m for m in whole.moves if m.role is Role.SHOUT and m.aside and not m.text]
        can_shed_a_card = any(move.card for move in whole.moves) or len(whole.hand) == 1
        if calls and has_help and (can_shed_a_card or not whole.without_asides().moves):
            return Advice(Phrase("Remember to call: {call}", call=calls[0].label), calls[0].id)
        view = whole.without_asides()
        takes_words = any(move.text or move.fields for move in view.moves)
        is_wanted = self.is_practice or (has_help and takes_words)
        if view.moves and (is_wanted or self.asked_in == _situation(replica, view)):
            return self._from_bot(replica, seat, view)
        return None

    def _has_help(self, view: View) -> bool:
        names = chosen_in(str(view.options.get(HELP_FOR.name, "")).lower())
        return self.is_practice or (view.me or "").lower() in names

    def _from_bot(self, replica: Replica, seat: int, view: LiveView) -> Advice | None:
        situation = _situation(replica, view)
        if situation != self._planned_in:
            self._planned_in = situation
            self._advice = None
            self._drop_thought()
            if not _is_vote(view):
                with suppress(*PACK_ERRORS):
                    self._consult(self._listening_bot(replica, seat), replica, view)
        return self._advice

    def _consult(self, bot: Bot, replica: Replica, view: LiveView) -> None:
        if not (can_search(bot) and type(bot).choose_hint is Bot.choose_hint):
            self._advice = _in_words(bot.choose_hint(view))
            return
        first = bot.rule_of_thumb(view)
        if search := bot.search(view, first):
            self._advice = Advice(Phrase("Thinking…"), is_pending=True)
            self._thought = Thought(search, first)
            self._thinks_until = self._now() + LONGEST_THOUGHT_MS / 1000
            replica.jobs.start_aside(self._thought.run)
            self._wake()
        else:
            self._advice = _in_words(first)

    def _drop_thought(self) -> None:
        if self._thought:
            self._thought.stop()
            self._thought = None

    def _listening_bot(self, replica: Replica, seat: int) -> Bot:
        """The bot for this game, having heard all that the seat has."""
        match = replica.ledger.match
        if self._bot is None or self._bot[0] is not replica:
            self._bot = (replica, match.rules.bot(Level.HARD, Random(), self.registry.word_lists))
            self._heard = 0
        bot = self._bot[1]
        events = match.event_log.heard_by(seat, self._heard)
        self._heard = len(match.event_log)
        for event in events:
            bot.notice(event)
        return bot


def _situation(replica: Replica, view: LiveView) -> object:
    return replica.spec.id, view.ask, [move.id for move in view.moves]


def _is_contest(view: View) -> bool:
    return any(move.text or move.fields or move.role is Role.SHOUT for move in view.moves)


def _is_vote(view: View) -> bool:
    """There are no hints on a vote, because a bot has no opinion."""
    return any(move.role in (Role.YES, Role.NO) for move in view.moves)


def _in_words(plan: Plan | None) -> Advice | None:
    if plan is None:
        return None
    move = plan.move
    if move.text or move.fields or move.role is Role.SHOUT:
        words = [word for word in (plan.text, *plan.fields.values()) if len(word) > 1]
        starts = [f"{word[: (len(word) + 1) // 2]}…" for word in words]
        return Advice(Phrase("Hint: {what}", what=starts)) if starts else None
    what: list[object] = [move.label]
    if plan.cards and all(card.face for card in plan.cards):  # others are only pointed at
        what = [Text("{move}: {cards}", move=move.label, cards=[card.face for card in plan.cards])]
    elif plan.amount is not None and move.choice is not None:
        verb, choice = move.label.args["move"], move.label.args["what"]
        what = [Text("{move} {amount} × {what}", move=verb, amount=plan.amount, what=choice)]
    elif plan.amount is not None:
        what = [Text("{move} {amount}", move=move.label, amount=plan.amount)]
    cards = plan.cards or ([move.card] if move.card else [])
    return Advice(Phrase("Hint: {what}", what=what), move.id, tuple(card.id for card in cards))
