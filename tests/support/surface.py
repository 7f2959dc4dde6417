"""Lists the public surface, one line a promise, so that two releases can be compared.

At a release, `python -m tests.support.surface FOLDER` writes down the part that its docs show.
"""

import argparse
import enum
import inspect
import re
import sys
import tempfile
from pathlib import Path

from p2pcards import api, testing
from p2pcards.cli.parser import build_parser
from p2pcards.packs import hookspecs
from p2pcards.packs.registry import PackRegistry
from p2pcards_rulepacks import stadt_land_flip, uno_flip
from tests.support.transcript import every_kind_of_line

CONTRIBUTORS_DOCS = ("architecture.md", "benchmarks.md", "protocol.md")
#: The words that this module puts into a line, beside the names that the line is about.
OWN_WORDS = re.compile(
    r"^(p2pcards\w*\.\w+\.|hook |option )| is async| takes( variadic \w+)?| in place \d+| by name"
    r"| requires only .*| is '.*|=.*|\.__\w+__"
)


def public_surface():
    lines = set(_commands(build_parser(), "p2pcards"))
    for module in (api, testing, uno_flip, stadt_land_flip):
        for name in module.__all__:
            lines.update(_describe(f"{module.__name__}.{name}", getattr(module, name)))
    for name, hook in vars(hookspecs).items():
        if name.startswith("p2pcards_"):
            lines.update(_describe(f"hook {name}", hook))
    for game, rulebook in PackRegistry().rulebooks.items():
        options = rulebook.options.values()
        lines.update(f"option {game} {each.name}={each.default}" for each in options)
    return lines


def json_fields(events):
    """The fields of some JSON lines. A game's own `args` and `about` are listed by its kind."""
    fields = set()
    for event in events:
        own = {name: value for name, value in event.items() if name not in ("scores", "about")}
        if "args" in own:
            own["args"] = None
        fields.update(_paths(event["event"], own))
        fields.update(f"{event['event']}.{name}" for name in event)
    return fields


def _paths(prefix, value):
    if isinstance(value, dict):
        for name, inner in value.items():
            yield f"{prefix}.{name}"
            yield from _paths(f"{prefix}.{name}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _paths(prefix, inner)


def _describe(name, value):
    yield name
    if inspect.isfunction(value):
        yield from _parameters(name, value)
    elif inspect.isclass(value):
        yield from _members(name, value)


def _members(name, kind):
    if issubclass(kind, enum.Enum):
        for member in kind:
            yield f"{name}.{member.name}"
            if isinstance(member.value, str):
                yield f"{name}.{member.name} is {member.value!r}"
        return
    if not (getattr(kind, "_is_protocol", False) or issubclass(kind, Exception)):
        yield from _parameters(name, kind)
    for owner in kind.__mro__:
        if owner.__module__.startswith("p2pcards"):
            for member in [*vars(owner), *inspect.get_annotations(owner)]:
                if not member.startswith("_") or member in ("__len__", "__iter__"):
                    value = getattr(kind, member, None)
                    callable_member = value if inspect.isfunction(value) else None
                    yield from _describe(f"{name}.{member}", callable_member)


def _parameters(name, function):
    if inspect.iscoroutinefunction(function):
        yield f"{name} is async"
    parameters = inspect.signature(function).parameters.values()
    required = []
    for place, each in enumerate(parameters):
        variadic = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if variadic:
            yield f"{name} takes {each.kind.description}"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name} takes {each.name} in place {place}"
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{name} takes {each.name} by name"
        if each.default is each.empty and not variadic:
            required.append(each.name)
    yield f"{name} requires only ({', '.join(required)})"


def _commands(parser, command):
    yield command
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, subparser in action.choices.items():
                yield from _commands(subparser, f"{command} {name}")
            continue
        for flag in action.option_strings or [re.sub(r"\W", "", action.dest).upper()]:
            yield f"{command} {flag}"
            yield from (f"{command} {flag} {choice}" for choice in action.choices or ())


def shown_in(docs, lines):
    """The lines whose names all stand somewhere in the docs."""
    known = set(re.findall(r"\w+", docs))
    return sorted(
        line for line in lines if set(re.findall(r"\w+", OWN_WORDS.sub("", line))) <= known
    )


def write_down(folder):
    pages = [page for page in Path("docs").glob("*.md") if page.name not in CONTRIBUTORS_DOCS]
    docs = "\n".join(page.read_text("utf-8") for page in [Path("README.md"), *pages])
    with tempfile.TemporaryDirectory() as homes:
        fields = json_fields(every_kind_of_line(Path(homes)))
    for name, lines in (("surface.txt", public_surface()), ("json-fields.txt", fields)):
        (folder / name).write_text("\n".join(shown_in(docs, lines)) + "\n", "utf-8")


if __name__ == "__main__":
    write_down(Path(sys.argv[1]))
