"""Running a bot in a seat."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from p2pcards.api import Bot, Level, Plan, Role
from p2pcards.errors import PACK_ERRORS, WrongResultError

from .inputs import Action
from .legal_moves import details_of
from .match import Match
from .thought import LONGEST_THOUGHT_MS, Thought, can_search
from .timing import LAST_MOMENT, millis
from .view import View

#: Runs a thought, at once or on another thread.
Thinker = Callable[[Thought], object]

#: When a bot hurries, this much of its thinking time stays as it is. Nobody minds so short a wait.
_UNHURRIED_MS = 1000
#: The rest of its thinking time is divided by this.
_HURRY = 12


class Autopilot:
    """Shows a bot its seat's view, and holds its plan until that is due.

    The bot is asked once for each set of moves on offer. A plan is dropped when that set changes,
    but in a free-for-all only if its own move has gone.
    If the time for a form runs out first, the bot hands in as much as it would have written. Once
    the people in a race have all moved, it thinks faster, so that they are not kept waiting.
    A search runs while the bot seems to think anyway, and is cut off after a second.
    """

    def __init__(
        self,
        bot: Bot,
        seat: int,
        pace: float,
        on_error: Callable[[BaseException], object] | None = None,
        thinker: Thinker | None = None,
    ) -> None:
        """If the bot raises, `on_error` is told and a random move is made. Without it, we raise.

        With no `thinker`, a bot that could search goes by its rule of thumb.
        """
        self._thinker = thinker
        self._thought: Thought | None = None
        self._on_error = on_error
        self.seat = seat
        self.due: int | None = None  #: When to act or look again, in milliseconds into the ask.
        self._bot = bot
        self._pace = pace
        self._listens = type(bot).notice is not Bot.notice
        self._heard = 0
        self._situation: object = None
        self._plan: Plan | None = None
        self._planned_at = 0
        self._planned_for = 0
        self._view: View | None = None
        self._racing_people_in = -1  # the number of the last ask in which people raced this bot

    def look(self, match: Match, view: View, ms: int) -> None:
        """Keep the plan, or make a new one if other moves are on offer."""
        moves = view.moves
        situation = (view.ask, [move.id for move in moves])
        is_still_good = view.is_free_for_all and self._plan and self._plan.move.id in situation[1]
        if situation != self._situation and not is_still_good:
            self._situation = situation
            self.drop_thought()
            self._planned_at = ms
            self._adopt(self._ask_bot(match, view) if moves else None)
        if self._thought:
            self._mind_thought(self._thought, view, ms)
        if self._plan and self._plan.fields:
            self._mind_time_for_form(self._plan, view, ms)
        self.due = view.next_opening
        if self.due is not None or self._is_racing:
            self._mind_people(match, view, ms)
        self._view = view
        if self._thought or self._plan:
            due = self._thinks_until(view) if self._thought else self._planned_for
            self.due = min(due, self.due or due)

    def take(self, ms: int) -> Action | None:
        """The planned move, if its time has come."""
        plan = self._plan
        if plan is None or self._thought or self._view is None or ms < self._planned_for:
            return None
        self._situation = self._plan = self.due = None
        return self._view.action(plan.move.id, details_of(plan))

    def drop_thought(self) -> None:
        if self._thought:
            self._thought.stop()
            self._thought = None

    def _adopt(self, plan: Plan | None) -> None:
        self._plan = plan
        if plan:
            self._planned_for = self._planned_at + round(1000 * plan.after * self._pace)

    def _thinks_until(self, view: View) -> int:
        """A search never takes more than half of the time that is left to move in."""
        allowed = LONGEST_THOUGHT_MS * min(1, self._pace)
        if view.time:
            allowed = min(allowed, (millis(view.time[1]) - self._planned_at) / 2)
        return self._planned_at + round(allowed)

    def _mind_thought(self, thought: Thought, view: View, ms: int) -> None:
        if not thought.is_over and ms < self._thinks_until(view):
            return
        self.drop_thought()
        try:
            self._adopt(self._checked(thought.result(), view))
        except PACK_ERRORS as error:  # the rule of thumb stands
            self._report(error)

    def _mind_time_for_form(self, plan: Plan, view: View, ms: int) -> None:
        end = millis(view.time[1]) - LAST_MOMENT if view.time else self._planned_for
        if self._planned_at < end < self._planned_for:
            share = (end - self._planned_at) / (self._planned_for - self._planned_at)
            written = list(plan.fields.items())[: round(share * len(plan.fields))]
            self._plan = replace(plan, fields=dict(written))
            self._planned_for = end
        if all(seat.bot for seat in view.seats if seat.name in view.awaited):
            self._planned_for = min(self._planned_for, ms)  # only bots are still writing

    @property
    def _is_racing(self) -> bool:
        plan = self._plan
        return plan is not None and (bool(plan.text) or plan.move.role is Role.PASS)

    def _mind_people(self, match: Match, view: View, ms: int) -> None:
        """Hurry once no person is left in the race. All bots do, so the quickest still wins."""
        if any(not seat.bot and seat.name in view.awaited for seat in match.table.seats):
            self._racing_people_in = view.ask
        elif self._racing_people_in == view.ask and self._is_racing:
            self._racing_people_in = -1
            self._hurry(view, ms)

    def _hurry(self, view: View, ms: int) -> None:
        """Move sooner. A bot that would have run out of time must not gain by it, so it passes."""
        if view.time and self._planned_for > millis(view.time[1]):
            give_up = next((move for move in view.moves if move.role is Role.PASS), None)
            if give_up is None:
                return
            self._plan = Plan(give_up)
        soon = ms + _UNHURRIED_MS
        if self._planned_for > soon:
            self._planned_for = soon + (self._planned_for - soon) // _HURRY

    def _ask_bot(self, match: Match, view: View) -> Plan | None:
        try:
            if self._listens:
                self._listen(match)
            bot = self._bot
            plan = bot.rule_of_thumb(view) if can_search(bot) else bot.choose(view)
            self._checked(plan, view)
            if self._thinker and can_search(bot) and (search := bot.search(view, plan)):
                self._thought = Thought(search, plan)
                self._thinker(self._thought)
            return plan
        except PACK_ERRORS as error:
            self._report(error)
            return Bot(Level.EASY, Random(view.ask), ()).choose(view)

    def _checked(self, plan: Plan | None, view: View) -> Plan | None:
        if plan is not None and not hasattr(plan, "move"):
            raise WrongResultError(self._bot.choose, "`choose` must return Plan(move), or None")
        if plan and self._on_error:  # so that a plan that cannot be made fails here
            view.action(plan.move.id, details_of(plan))
            round(plan.after)
        return plan

    def _report(self, error: BaseException) -> None:
        if self._on_error is None:
            raise error
        self._on_error(error)

    def _listen(self, match: Match) -> None:
        events = match.event_log.heard_by(self.seat, self._heard)
        self._heard = len(match.event_log)
        for event in events:
            self._bot.notice(event)
