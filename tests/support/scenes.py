"""What a page is told at the telling moments of a game, and a page that shows it with no laptop."""

import json
from random import Random
from urllib.parse import urlsplit

from p2pcards.api import PackError
from p2pcards.session.client import Client
from p2pcards.session.commands import AskForHint, MakeMove
from p2pcards.session.handler import carry_out
from p2pcards.ui.translator import Translator
from p2pcards.ui.web.files import PageFiles
from p2pcards.ui.web.teller import Teller, greeting
from p2pcards.ui.web.wording import Wording
from tests.support.lounge import Lounge

NAMES = (
    "Annegret",
    "Maximilian",
    "Oma Waltraud",
    "Karl-Heinz",
    "Mia",
    "Wolfgangamadeus1",
    "Cem",
    "Friederike",
    "Şahin",
    "Zoë",
)
ORIGIN = "http://127.0.0.1:1"
#: Stands in for `connection/connection.js`. The test calls `tell`.
NO_LAPTOP = """export class Connection {
  constructor(listener) { window.tell = (message) => listener.onMessage(message); }
  start() {}
  stop() {}
  async send() { return {}; }
}"""
#: Shows messages, and moves the clock on until a tap on what is new would count.
TELL = """async (messages) => {
  for (const message of messages) window.tell(message);
  await new Promise(requestAnimationFrame);
  const clock = performance.now.bind(performance);
  performance.now = () => clock() + 500;
  window.dispatchEvent(new Event("resize"));
  for (const animation of document.getAnimations()) animation.cancel();
}"""


def scenes_of(game, seats, options, language="de", *, hoard=0, until="over", seed=0, pack=None):
    """One `News` for each kind of moment in a game against bots, from the first seat.

    The player draws whenever that is allowed, until they hold `hoard` cards. The game is played
    as far as the first moment with `until` in its name.
    """
    lounge = Lounge(
        NAMES[0],
        game=game,
        options=options,
        bots=NAMES[1:seats],
        sealed=False,
        idle=True,
        seed=seed,
        pack=pack,
    )
    (machine,) = lounge.start()
    participant = lounge.participant(machine)
    random = Random(seed)
    scenes = {}
    while not (participant.snapshot.game.outcome or any(until in kind for kind in scenes)):
        participant.refresh()
        view = participant.snapshot.game.view
        if (kind := _kind_of(participant.snapshot.game)) not in scenes:
            scenes[kind] = news_for(participant, language)
        hoard = 0 if len(view.hand) >= hoard else hoard
        if view.my_turn and not (view.is_race and random.random() < 0.9):
            _play(participant, view, random, draws=hoard > 0)
        lounge.run(0.3)
    return scenes


def news_for(participant, language):
    _ = Translator(language)
    return json.loads(Wording(_).json(Teller(Client(None, participant), _).news()))


def _kind_of(game):
    view = game.view
    banner = view.banner and f"banner{len(view.banner.rows)}{'word' * bool(view.banner.word)}"
    parts = [
        "over" * bool(game.outcome),
        "count" * view.count_in,
        "+".join(sorted({move.name for move in view.moves if not move.is_aside})),
        banner,
        f"hand{len(view.hand) // 5 * 5}" * bool(view.hand),
        "wild" * any(move.card and move.colour and move.name == "play" for move in view.moves),
        "notes" * any(card.note for card in view.hand),
        "gaps" * any(pile.gaps for pile in view.piles),
        "laid" * (max((len(pile.cards) for pile in view.piles), default=0) >= 3),
        "open" * any(c.face for seat in view.seats if seat.name != view.me for c in seat.cards),
    ]
    return "-".join(filter(None, parts)) or "waiting"


def _is_wild(move):
    return move.name == "play" and move.colour


def _hinted(participant, moves):
    """Melds do not come by chance, and nor do rockets, so there the player follows the hints."""
    if (
        participant.snapshot.game.info.id not in ("gin-rummy", "fireworks")
        or moves[0].name == "go-on"
    ):
        return None
    carry_out(AskForHint(), None, participant)
    if search := participant.hints._thought:  # its rule of thumb is quick, and always the same
        search.stop()
        participant.refresh()
    return next(move for move in moves if move.id == participant.snapshot.game.advice.move)


def _play(participant, view, random, *, draws):
    moves = [move for move in view.moves if not move.is_aside]
    drawing = [move for move in moves if move.name in ("draw", "keep")]
    staying_in = [move for move in moves if move.name not in ("fold", "raise", "bet", "draw")]
    rare = [move for move in moves if move.name == "knock" or _is_wild(move)]
    move = random.choice((drawing if draws else []) or rare or staying_in or moves)
    if not rare and (hint := _hinted(participant, moves)):
        move = hint
    command = MakeMove(
        move.id,
        view.ask,
        text="Donaudampfschiff" * move.takes_text,
        cards=tuple(card.id for card in move.cards[: move.count[0]]) if move.count else (),
        amount=move.first_amount if move.amount else None,
        fields={field.id: "Xanthippe" for field in move.fields},
    )
    try:
        carry_out(command, None, participant)
    except PackError as error:
        raise AssertionError(command) from error


def open_stage(phone, language="de", **device):
    """The real page, served from memory, which shows what `show` gives it."""
    files = PageFiles()

    def serve(route):
        _, *parts = urlsplit(route.request.url).path.split("/", 3)
        response = files.file(*parts[1:]) if parts[0] == "static" else files.index("")
        is_link = parts[-1] == "connection/connection.js"
        route.fulfill(
            body=NO_LAPTOP if is_link else response.body, content_type=response.media_type
        )

    stage = phone("about:blank", reduced_motion="reduce", **device)
    stage.page.route(f"{ORIGIN}/**", serve)
    stage.page.goto(ORIGIN)
    _ = Translator(language)
    stage.page.evaluate(TELL, [json.loads(Wording(_).json(greeting(_)))])
    return stage


def show(stage, news):
    stage.page.evaluate(TELL, [news])
    stage.page.locator("header").wait_for(state="attached")
    settle(stage)


def settle(stage):
    stage.page.evaluate(TELL, [])
    while stage.page.locator("[data-fresh]").count():
        stage.page.evaluate(TELL, [])
