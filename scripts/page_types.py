"""Writes the page's types from the structs that the laptop sends and reads.

    python -m scripts.page_types

Run it after changing a snapshot, a command, a message or the page's words. A test fails until then.
"""

import json
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from p2pcards.session.commands import Command
from p2pcards.session.snapshot import Snapshot
from p2pcards.ui.web import messages
from p2pcards.ui.web.preview import Progress
from p2pcards.ui.web.wording import WORDED_AS
from p2pcards.ui.web.words import OWNERS_WORDS, WORDS

FILE = Path(messages.__file__).with_name("static") / "types.d.ts"
HEADER = (
    "// Written by `python -m scripts.page_types`. Change the Python structs, and not this file."
)
#: The types that go by a name of their own, and not by what they are made of.
NAMED = {Command: "Command", messages.UnreadCommand: "Command", messages.Words: "Words"}
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
#: The page may leave out a field that has a default in these. It is sent every field of the others.
FROM_THE_PAGE = (*get_args(Command), messages.Follow)


class Declarations:
    """The TypeScript for some types, and for every struct that they mention."""

    def __init__(self) -> None:
        self.by_name: dict[str, tuple[type, str]] = {}

    def name_of(self, kind: Any) -> str:
        parts = get_args(kind)
        origin = get_origin(kind)
        if origin is Annotated:
            return self.name_of(parts[0])
        if kind in NAMED or kind in PLAIN or kind is Any:
            return NAMED.get(kind) or PLAIN.get(kind, "unknown")
        if origin in (Union, UnionType):
            return self.either(parts)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin is tuple and ... not in parts:
            return f"[{', '.join(map(self.name_of, parts))}]"
        if origin:
            is_mapping = issubclass(origin, Mapping)
            item = self.name_of(parts[is_mapping])
            return f"Record<string, {item}>" if is_mapping else f"Array<{item}>"
        if issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        stand_in = next((to for of, to in WORDED_AS.items() if issubclass(kind, of)), None)
        return self.name_of(stand_in) if stand_in else self._struct(kind)

    def either(self, kinds: tuple[Any, ...]) -> str:
        return " | ".join(dict.fromkeys(map(self.name_of, kinds)))

    def _struct(self, kind: type[Struct]) -> str:
        name = kind.__name__
        if name not in self.by_name:
            self.by_name[name] = (kind, "")  # a struct may mention itself
            self.by_name[name] = (kind, self._interface(kind))
        if self.by_name[name][0] is not kind:
            raise TypeError(f"two structs are called {name}")
        return name

    def _interface(self, kind: type[Struct]) -> str:
        config = kind.__struct_config__
        lines = [f'{config.tag_field}: "{config.tag}";'] if config.tag_field else []
        for field in fields(kind):
            mark = "?" if kind in FROM_THE_PAGE and not field.required else ""
            lines.append(f"{field.encode_name}{mark}: {self.name_of(field.type)};")
        return interface(kind.__name__, lines)


def interface(name: str, lines: list[str]) -> str:
    return "\n".join([f"export interface {name} {{", *(f"  {line}" for line in lines), "}"])


def page_types() -> str:
    declarations = Declarations()
    unions = {"ToPage": messages.ToPage, "Command": Command}
    blocks = [
        f"export type {name} =\n  | "
        + declarations.either(get_args(union)).replace(" |", "\n  |")
        + ";"
        for name, union in unions.items()
    ]
    for kind in (Snapshot, messages.Follow, messages.Report, Progress):
        declarations.name_of(kind)
    blocks.append(interface("Words", [f"{key}: string;" for key in WORDS | OWNERS_WORDS]))
    blocks += [text for _name, (_kind, text) in sorted(declarations.by_name.items())]
    return "\n\n".join([HEADER, *blocks]) + "\n"


if __name__ == "__main__":
    FILE.write_text(page_types(), "utf-8", newline="\n")
