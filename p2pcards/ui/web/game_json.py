"""A game's snapshot as a page needs it: in its language. `static/types.js` names the fields."""

from typing import Any

from p2pcards.api import Banner, CardView, Colour, Event, Face, PileView, Role, SeatView, Text
from p2pcards.session.snapshot import Action, Advice, GameSnapshot, MoveSnapshot, Outcome, Question
from p2pcards.ui.colours import is_bright, tint_of
from p2pcards.ui.sentences import call_to_act, how_many, is_alarm, leave_warning, seat_note
from p2pcards.ui.translator import Translator

Json = dict[str, Any]


class GameJson:
    """Describes one game in one language."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._faces: dict[Face, Json] = {}

    def line(self, event: Event) -> Json:
        kind = "alarm" if is_alarm(event) else "event"
        return {"kind": kind, "text": self._translator.event(event), "mood": event.mood}

    def game(self, game: GameSnapshot) -> Json:
        _ = self._translator
        view = game.view
        return {
            "id": game.id.hex(),
            "title": game.info.title,
            "facts": [_.game(fact) for fact in view.facts],
            "dark": view.dark,
            "typing": view.typing,
            "hasHands": view.has_hands,
            "scoreLeads": _.has_score_unit
            or any(pile.owner and pile.columns for pile in view.piles),
            "direction": view.direction,
            "ask": view.ask,
            "limit": view.time[1] if view.time else None,
            "countIn": view.count_in,
            "isRace": view.is_race and not view.is_vote,
            "me": view.me,
            "seats": [self._seat(seat, game) for seat in view.seats],
            "piles": [self._pile(pile) for pile in view.piles],
            "hand": [self._card(card) for card in (*view.sorted_hand, *view.loose_cards)],
            "summary": _.game(view.summary),
            "moves": [] if game.stall else [self._move(move, game) for move in view.moves],
            "keys": {role: _.game(label) for role, label in game.info.keys.items()},
            "catchIsLocked": game.catch_is_locked,
            "banner": self._banner(view.banner) if view.banner else None,
            "status": self._status(game),
            "opensAt": view.opens_at,
            "advice": self._advice(game.advice) if game.advice else None,
            "mayAskForHint": view.takes_hints,
            "question": self._question(game.question) if game.question else None,
            "actions": list(map(self._action, game.actions)),
            "leaveWarning": leave_warning(game, _),
            "outcome": self._outcome(game.outcome, game) if game.outcome else None,
        }

    def _seat(self, seat: SeatView, game: GameSnapshot) -> Json:
        _ = self._translator
        is_me = seat.name == game.view.me
        return {
            "name": seat.name,
            "colour": game.colour_of(seat.name).tint,
            "score": seat.score,
            "points": _.score(seat.score, brief=True),
            "team": seat_note(seat, game.view, _),
            "count": _("{n} {n:card|cards}", n=len(seat.cards)),
            "tag": _.game(seat.tag),
            "note": _("away") if seat.away else _("bot") if seat.bot else "",
            "isAway": seat.away,
            "isAwaited": seat.name in game.view.awaited,
            "cards": [] if is_me else [self._card(card) for card in seat.cards],
        }

    def _pile(self, pile: PileView) -> Json:
        return {
            "label": self._translator.game(pile.label),
            "count": pile.count,
            "top": self._card(pile.top) if pile.top else None,
            "highlight": self._colour(pile.highlight),
            "isLarge": pile.large,
            "isSpread": pile.spread,
            "cards": [self._card(card) for card in pile.cards],
            "playedBy": pile.played_by,
            "columns": pile.columns,
            "owner": pile.owner,
        }

    def _card(self, card: CardView) -> Json:
        return {"id": card.id, "face": self._face(card.face), "back": self._face(card.back)}

    def _face(self, face: Face | None) -> Json | None:
        if face and face not in self._faces:
            _ = self._translator
            self._faces[face] = {
                "name": _.face(face),
                "label": _.game(face.label),
                "symbol": _.symbol(face.label),
                "colour": self._colour(face.colour),
                "parts": [self._face(part) for part in face.parts],
            }
        return self._faces[face] if face else None

    def _colour(self, colour: Colour | None) -> Json | None:
        if colour is None:
            return None
        _ = self._translator
        tint = tint_of(colour)
        return {
            "name": _.game(colour.name),
            "symbol": _.symbol(colour.name),
            "tint": f"#{tint.hex()}",
            "isBright": is_bright(tint),
        }

    def _move(self, move: MoveSnapshot, game: GameSnapshot) -> Json:
        _ = self._translator
        choice = "" if move.choice is None else _.game(Text("{what}", what=move.label.args["what"]))
        return {
            "id": move.id,
            "name": move.name,
            "label": _.game(move.label),
            "choice": choice,
            "colour": self._colour(move.choice) if isinstance(move.choice, Colour) else None,
            "role": move.role.value if move.role else None,
            "card": self._card(move.card) if move.card else None,
            "takesText": move.text,
            "isAside": move.aside,
            "isCall": move.aside and move.role in (Role.SHOUT, Role.CATCH) and not move.text,
            "hint": _.game(move.hint),
            "several": self._several(move, move.count) if move.count else None,
            "amount": _amount(move, move.amount) if move.amount else None,
            "fields": [
                {"id": id, "label": _.game(id), "text": game.draft.get(id, "")}
                for id in move.fields
            ],
        }

    def _several(self, move: MoveSnapshot, count: range) -> Json:
        selections = None if move.selections is None else list(map(sorted, move.selections))
        return {
            "cards": [card.id for card in move.cards],
            "counts": [n for n in range(len(move.cards) + 1) if n in count],
            "selections": selections,
            "howMany": how_many(count, self._translator),
        }

    def _banner(self, banner: Banner) -> Json:
        _ = self._translator
        word = _.game(Text("{word}", word=banner.word))
        texts = {"above": _.game(banner.above), "word": word, "below": _.game(banner.below)}
        return texts | {"rows": [_.cells(row) for row in banner.rows], "mood": banner.mood}

    def _status(self, game: GameSnapshot) -> Json:
        """The one line that says what to do, or what is awaited."""
        _ = self._translator
        view = game.view
        hold_up = game.hold_up
        if game.is_my_turn:
            return {"call": call_to_act(view, _), "text": _.game(view.prompt), "progress": None}
        sentences = [hold_up.sentence] if hold_up else game.waiting
        text = " ".join(map(_.say, sentences))
        return {"call": "", "text": text, "progress": hold_up.progress if hold_up else None}

    def _advice(self, advice: Advice) -> Json:
        text = self._translator.say(advice.sentence)
        return {"text": text, "move": advice.move, "cards": advice.cards}

    def _question(self, question: Question) -> Json:
        _ = self._translator
        return {
            "text": _.say(question.sentence),
            "detail": _.say(question.detail) if question.detail else "",
            "actions": list(map(self._action, question.answers)),
            "decline": self._action(question.decline) if question.decline else None,
            "blocks": question.blocks,
        }

    def _action(self, action: Action) -> Json:
        return {"label": self._translator.say(action.label), "do": action.do, "text": action.text}

    def _outcome(self, outcome: Outcome, game: GameSnapshot) -> Json:
        ranking = [
            {
                "name": name,
                "colour": game.colour_of(name).tint,
                "score": score,
                "won": name in outcome.winners,
            }
            for name, score in outcome.ranking
        ]
        _ = self._translator
        recap = [_.game(feat) for feat in outcome.recap]
        return {"headline": _.say(outcome.headline), "ranking": ranking, "recap": recap}


def _amount(move: MoveSnapshot, amount: range) -> Json:
    return {"min": amount[0], "max": amount[-1], "step": amount.step, "stride": move.stride}
