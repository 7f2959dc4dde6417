"""Finished games: `history`, `replay` and `verify`."""

import sys
from argparse import Namespace
from pathlib import Path

from p2pcards.api import PackError
from p2pcards.errors import UserError
from p2pcards.gamelog.verify import Examination, examine
from p2pcards.packs.registry import PackRegistry
from p2pcards.session.past import (
    ReplayReader,
    finished_files,
    raise_findings,
    read_finished,
    when_saved,
)
from p2pcards.storage.home import Home
from p2pcards.text import clean
from p2pcards.ui.lines.json_lines import PastGame, emit
from p2pcards.ui.translator import Translator

from .setup import is_terminal, open_registry, progress, translator


def history(args: Namespace) -> None:
    files = finished_files(Home.find())
    _ = translator()
    for file in files:
        try:
            saved = read_finished(file)
        except PackError as error:
            print(_.error(error), file=sys.stderr)
            continue
        if args.json:
            emit(PastGame(dict(saved.scores), saved.winners, game=saved.spec.game, file=str(file)))
        else:
            scores = ", ".join(f"{n} {s}" for n, s in sorted(saved.scores, key=lambda s: -s[1]))
            print(clean(f"{when_saved(file)} {saved.spec.game}: {scores}", 500), f"\n  {file}")
    if not (files or args.json):
        print(_("You have not finished a game yet."))


def verify(args: Namespace) -> None:
    examination = _examine(Path(args.file), open_registry())
    raise_findings(Path(args.file), examination)
    ledger = examination.ledger
    _ = translator()
    records = sum(map(len, [*examination.earlier, ledger]))
    print(_("All {n} records are in order: signatures, deal and rules.", n=records))
    if ancestors := ledger.spec.ancestors:
        print(
            _(
                "The table went on with a new deal {n} {n:time|times}. The deal before each is"
                " unsigned and unaudited.",
                n=len(ancestors),
            )
        )
    if len(examination.earlier) < len(ancestors):
        print(_("Some of the game before that is not in this file, so its scores are unchecked."))
    print(", ".join(f"{name} {score}" for name, score in ledger.match.scores.items()))
    print("digest", ledger.digest.hex())


def replay(args: Namespace) -> None:
    registry = open_registry()
    file = Path(args.file) if args.file else _last_game()
    examination = _examine(file, registry)
    reader = ReplayReader(examination, registry)
    _ = Translator(translator().language, reader.info.texts)
    if args.plain or not is_terminal():
        _print_replay(reader, _)
    else:
        from p2pcards.ui.screen.past import show_replay

        show_replay(reader.at, _)
    raise_findings(file, examination)


def _examine(file: Path, registry: PackRegistry) -> Examination:
    saved = read_finished(file)
    with progress(translator()("Checking the game…"), saved.length) as bar:
        return examine(saved, registry, bar.update)


def _last_game() -> Path:
    if not (files := finished_files(Home.find())):
        raise UserError("You have not finished a game yet.")
    return files[-1]


def _print_replay(replay: ReplayReader, _: Translator) -> None:
    hands = dict[str, object]()
    for shown in replay.all_steps():
        for message in shown.news:
            print(_.say(message))
        for seat in shown.view.seats:
            faces = [card.face for card in seat.cards if card.face]
            if faces and hands.get(seat.name) != faces:
                print("   ", _("{name} holds {cards}.", name=seat.name, cards=faces))
            hands[seat.name] = faces
