"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import gc
import importlib
import sys
from collections.abc import Sequence

#: The garbage collector runs after this many new objects. At Python's default of 700, it takes a
#: tenth of the time that the program needs to start.
_COLLECT_AFTER = 20_000
#: A thread waits this long for Python's lock after each read or write, while a bot thinks on
#: another. At the default of 5 ms, those waits would add up to a lag that a race could feel.
_SWITCH_SECONDS = 0.0005


def main(argv: Sequence[str] | None = None) -> int:
    gc.set_threshold(_COLLECT_AFTER)
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        from .streams import guard_streams

        with guard_streams():
            return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _stopped()
    except (Exception, BaseExceptionGroup) as error:
        return _explain(error)


def _run(argv: list[str]) -> int:
    from .parser import COMMANDS, parse_arguments

    if argv and not argv[0].startswith("-") and argv[0] not in COMMANDS:
        from .packs import run_pack_command

        return run_pack_command(argv[0], argv[1:])
    args = parse_arguments(argv)
    module, function = args.run.split(".")
    command = getattr(importlib.import_module(f"{__name__}.{module}"), function)
    if not getattr(args, "json", False):
        return int(command(args) or 0)
    from p2pcards.ui.lines.json_lines import only_json_on_stdout

    with only_json_on_stdout():
        return int(command(args) or 0)


def _stopped() -> int:
    """Say how to resume, but only if the imports for that have finished.

    Ctrl-C may have come in the middle of an import, which cannot then be done again.
    """
    if "p2pcards.cli.play" in sys.modules:
        from .setup import translator

        said = translator()("Stopped. If a game was going on, p2pcards resume returns to it.")
        print(said, file=sys.stderr)
    return 1


def _explain(raised: BaseException) -> int:
    """The one place where expected errors become advice."""
    if _was_interrupted(raised):
        return _stopped()

    from p2pcards.api import PackError
    from p2pcards.errors import first_error
    from p2pcards.packs.options import UsageError

    from .setup import translator
    from .streams import OutputError

    error = first_error(raised)
    _ = translator()
    if isinstance(error, OutputError):
        if not error.reader_has_gone:
            print(_("Cannot write the output: {why}.", why=error.cause.strerror), file=sys.stderr)
    elif isinstance(error, PackError):
        print(_.error(error), file=sys.stderr)
    else:
        raise raised
    return 2 if isinstance(error, UsageError) else 1


def _was_interrupted(error: BaseException | None) -> bool:
    """Python and its libraries wrap a Ctrl-C in other errors, depending on where it lands."""
    if isinstance(error, BaseExceptionGroup):
        return any(map(_was_interrupted, error.exceptions))
    if error is None or isinstance(error, KeyboardInterrupt):
        return error is not None
    return _was_interrupted(error.__cause__ or error.__context__)
