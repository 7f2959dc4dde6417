"""Reading lists and tables, however an editor or a spreadsheet saved them."""

import codecs
import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO

from p2pcards.api import PackError

MAX_MEGABYTES = 32
#: A quoted cell may go on over so many lines. After that, its quote is taken for a stray one.
_LONGEST_CELL = 10

_SYNONYMS = {"language": "lang", "sprache": "lang", "kategorie": "category", "wort": "word"}


def read_lines(stream: BinaryIO, name: str) -> list[str]:
    """A file's lines, from UTF-8, UTF-16 or Windows-1252."""
    data = stream.read((MAX_MEGABYTES << 20) + 1)
    if len(data) > MAX_MEGABYTES << 20:
        raise PackError(f"{name} is larger than {MAX_MEGABYTES} MB, the limit. Split it.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif b"\0" in data[:4]:
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    else:
        text = "\n".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines()))
    text = io.StringIO(text.replace("\ufeff", "").rstrip("\x1a"), newline=None).read()
    if "\0" in text:
        number = text.count("\n", 0, text.index("\0")) + 1
        raise PackError(f"{name}, line {number}: this is not text. Save it as CSV or text.")
    return text.split("\n")


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def find_header(lines: Sequence[str], columns: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The number of the line that names the columns, its delimiter and its names."""
    for number, line in enumerate(lines[:50], 1):
        for delimiter in "\t;,|":
            names = [cell.lower() for cell in cells(line, delimiter)]
            names = [_SYNONYMS.get(name, name) for name in names]
            if set(columns) <= set(names):
                return number, delimiter, names
    return None


def rows(
    lines: Sequence[str], columns: Sequence[str], name: str
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the wanted cells of each row under the header."""
    if (header := find_header(lines, columns)) is None:
        raise PackError(f"{name}, line 1: no header names the columns {', '.join(columns)}.")
    start, delimiter, names = header
    places = [names.index(column) for column in columns]
    for number, line in _join_quoted_lines(lines, start, delimiter):
        row = cells(line, delimiter)
        if not any(row) or row[0].startswith("#") or line == lines[start - 1]:
            continue
        if len(row) < len(names) and len(row) < max(places):
            missing = next(column for column in columns if names.index(column) >= len(row))
            raise PackError(f"{name}, line {number}: the column {missing!r} is missing.")
        if len(row) > len(names) and places[-1] == len(names) - 1:
            row[places[-1]] = f"{delimiter} ".join(filter(None, row[places[-1] :]))
        yield number, [row[place] if place < len(row) else "" for place in places]


def _join_quoted_lines(
    lines: Sequence[str], start: int, delimiter: str
) -> Iterator[tuple[int, str]]:
    """Each row with its line number. A line break in a quoted cell becomes a space."""
    place = start
    while place < len(lines):
        line = lines[place]
        length = 1
        if '"' in line:
            length = _lines_in_row(lines[place : place + _LONGEST_CELL], delimiter)
            line = " ".join(lines[place : place + length])
        yield place + 1, line
        place += length


def _lines_in_row(lines: Sequence[str], delimiter: str) -> int:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        return 1
    return reader.line_num


def cells(line: str, delimiter: str) -> list[str]:
    row = line.split(delimiter)
    if '"' in line:
        with suppress(csv.Error):  # a stray quote, or a cell beyond the module's limit
            row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    return [cell.strip() for cell in row]
