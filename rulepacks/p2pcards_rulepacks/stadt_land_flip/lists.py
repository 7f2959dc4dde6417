"""The word lists in a player's folder."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from p2pcards.api import PackError, WordList

from . import sheets
from .cards import CATEGORIES, LETTERS
from .game import StadtLandFlip
from .spelling import inflections, key_of

_COLUMNS = ("lang", "category", "word")
_LANGUAGES = {"english": "en", "englisch": "en", "german": "de", "deutsch": "de"}
_ALSO_CALLED = {"movie": "screen", "job": "profession", "thing": "object", "people": "person"}


@cache
def language_id(typed: str) -> str:
    return _LANGUAGES.get(_keyword(typed), _keyword(typed))


@cache
def category_id(typed: str) -> str:
    """A category from its id or its name in any language, in the singular or the plural."""
    return _category_names().get(key_of(typed), _keyword(typed))


@cache
def _category_names() -> dict[str, str]:
    names = _ALSO_CALLED | {category: category for category in CATEGORIES}
    for texts in StadtLandFlip.texts.values():
        for category in CATEGORIES:
            label = texts[category]
            names |= dict.fromkeys([label, *re.split(" or | oder ", label)], category)
    keys = {key_of(name): category for name, category in names.items()}
    plurals = {
        form: category
        for key, category in keys.items()
        for language in LETTERS
        for form in inflections(key, language, "")
        if len(form) > len(key)
    }
    return plurals | keys


def _keyword(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).lower().strip(" .")


def own(folder: Path) -> Iterator[WordList]:
    """Every good file's lists; then one `PackError` for all the bad files."""
    problems = []
    for file in sorted(folder.rglob("[!.~]*")):
        if file.suffix.lower() in (".txt", ".csv", ".tsv") and file.is_file():
            try:
                yield from list(_read_own(file, folder))
            except (PackError, OSError) as error:
                problems.append(str(error))
    if problems:
        raise PackError(" ".join(problems))


def _read_own(file: Path, folder: Path) -> Iterator[WordList]:
    with file.open("rb") as stream:
        lines = sheets.read_lines(stream, str(file))
    named = category_id(file.stem)
    plain = file.parent != folder or named in CATEGORIES or file.suffix.lower() == ".txt"
    if plain and not sheets.find_header(lines, _COLUMNS):
        words = _split("\n".join([line for line in lines if not line.startswith("#")]))
        languages = LETTERS if file.parent == folder else [language_id(file.parent.name)]
        yield from (WordList(language, named, words) for language in languages if words)
        return
    found: dict[tuple[str, str], list[str]] = {}
    for number, row in sheets.rows(lines, _COLUMNS, str(file)):
        if not row[2]:  # a spreadsheet's row that was never filled in
            continue
        if "" in row:
            raise PackError(f"{file}, line {number}: the {_COLUMNS[row.index('')]} is empty.")
        found.setdefault((language_id(row[0]), category_id(row[1])), []).append(row[2])
    yield from (WordList(*key, words) for key, words in found.items())


def _split(text: str) -> list[str]:
    return [word for part in re.split(r"[,;\t\n]", text) if (word := part.strip().strip('"'))]
