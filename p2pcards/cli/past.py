"""Finished games: `history`, `replay` and `verify`."""

import sys
from argparse import Namespace
from pathlib import Path

from p2pcards.api import PackError
from p2pcards.engine.plain import clean
from p2pcards.engine.replay import Replay
from p2pcards.storage.home import Home
from p2pcards.table.saved import SUFFIX, BadFileError, SavedGame, Verdict, examine
from p2pcards.trouble import Trouble
from p2pcards.ui.json_events import emit
from p2pcards.ui.voice import Voice

from .setup import open_shelf, voice


def history(args: Namespace) -> None:
    files, _ = sorted(Home.find().finished.glob(f"*{SUFFIX}")), voice()
    for file in files:
        try:
            saved = _read(file)
        except PackError as error:
            print(_.trouble(error), file=sys.stderr)
            continue
        if args.json:
            emit(
                "game",
                game=saved.charter.game,
                scores=dict(saved.scores),
                winners=saved.winners,
                file=str(file),
            )
        else:
            scores = ", ".join(f"{n} {s}" for n, s in sorted(saved.scores, key=lambda s: -s[1]))
            print(clean(f"{file.name[:10]} {saved.charter.game}: {scores}", 500), f"\n  {file}")
    if not (files or args.json):
        print(_("You have not finished a game yet."))


def verify(args: Namespace) -> None:
    verdict = examine(_read(Path(args.file)), open_shelf())
    _report(args.file, verdict)
    ledger, _ = verdict.ledger, voice()
    print(_("All {n} records are in order: signatures, deal and rules.", n=len(ledger)))
    print(", ".join(f"{name} {score}" for name, score in ledger.match.scores.items()))
    print("digest", ledger.digest.hex())


def replay(args: Namespace) -> None:
    shelf = open_shelf()
    verdict = examine(_read(Path(args.file)), shelf)
    match = verdict.ledger.match
    _ = Voice(voice().language, shelf.rulebook(match.rules.id).texts)
    if args.plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        _print_replay(Replay(match), _)
    else:
        from p2pcards.ui.screen.replay import show_replay

        show_replay(Replay(match), _)
    _report(args.file, verdict)


def _report(file: str, verdict: Verdict) -> None:
    if verdict.findings:
        raise BadFileError(f"{file} fails the check. " + " ".join(verdict.findings))


def _print_replay(replay: Replay, _: Voice) -> None:
    heard, hands = 0, dict[str, object]()
    for step in range(len(replay)):
        replay.go_to(step)
        for event in replay.events[heard:]:
            print(_.event(event))
        heard = len(replay.events)
        for seat in replay.view.seats:
            faces = [card.face for card in seat.cards if card.face]
            if faces and hands.get(seat.name) != faces:
                print("   ", _("{name} holds {cards}.", name=seat.name, cards=faces))
            hands[seat.name] = faces


def _read(file: Path) -> SavedGame:
    try:
        return SavedGame.from_bytes(file.read_bytes())
    except OSError as error:
        raise Trouble(
            "Cannot read {file}: {why}. p2pcards history lists your games.",
            file=str(file),
            why=error.strerror,
        ) from None
    except BadFileError as error:
        raise BadFileError(f"{file} fails the check. {error}") from None
