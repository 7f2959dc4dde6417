import ast
import re
from pathlib import Path

import pytest

import p2pcards
import p2pcards_rulepacks
from p2pcards.api import Face, Text, read_texts
from p2pcards.engine.moves import OPENED_ALREADY, TOO_LATE
from p2pcards.locality import system_language
from p2pcards.ui.translator import Translator
from p2pcards_rulepacks.uno_flip import UnoFlip
from p2pcards_rulepacks.uno_flip.cards import DARK, LIGHT

SOURCE = Path(p2pcards.__file__).parent
RULEPACKS = Path(p2pcards_rulepacks.__file__).parent
SPEAKERS = {
    "_",
    "translator",
    "_translator",
    "translator()",
    "UserError",
    "RefusedError",
    "refuse",
    "__init__",
    "Phrase",
    "UsageError",
    "NotReadyError",
    "OtherLogError",
}


def client_messages():
    found = {TOO_LATE, OPENED_ALREADY}
    for file in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] in SPEAKERS:
                for arg in call.args[:3]:
                    for part in [arg.body, arg.orelse] if isinstance(arg, ast.IfExp) else [arg]:
                        found |= {part.value} if isinstance(part, ast.Constant) else set()
    return {text for text in found if isinstance(text, str)} | {"on", "off"}


def fields(template):
    return set(re.findall(r"\{(\w+)", template))


def test_every_message_of_the_client_has_a_german_text_with_the_same_fields():
    german = read_texts(SOURCE / "ui" / "texts" / "client")["de"]
    assert sorted(client_messages() ^ german.keys()) == []
    assert [text for text in german if fields(text) != fields(german[text])] == []


@pytest.mark.parametrize("folder", [*RULEPACKS.glob("*/texts"), SOURCE / "ui" / "texts" / "games"])
def test_the_games_say_the_same_in_both_languages(folder):
    texts = read_texts(folder)
    english, german = ({id: fields(text) for id, text in texts[x].items()} for x in ("en", "de"))
    assert english == {id: names for id, names in german.items() if id not in ("J", "Q")}


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_two_colours_share_their_three_letters(language):
    translator = Translator(language, UnoFlip.texts)
    assert len({translator.short(colour.name) for colour in (*LIGHT, *DARK)}) == 8


def test_plurals_faces_and_numbers_are_translated():
    translator = Translator("de", {**UnoFlip.texts, "en": {"time": "{s} s"}})
    assert translator.say(Text("drew", seat="Ann", count=1)) == "Ann zieht 1 Karte."
    assert translator.face(Face("skip", LIGHT[0])) == "Rot Stopp"
    assert translator.say(Text("time", s=0.081)) == "0,08 s"
    assert translator.say(Text("time", s=0.003)) == "0,003 s"
    assert translator.say(Text("time", s=0.0)) == "0,00 s"


def test_a_player_s_text_is_never_a_template_or_a_message_id():
    translator = Translator("en", UnoFlip.texts)
    assert translator.say(Text("played", seat="{card}\x1b", card="red")) == "{card} played red."


@pytest.mark.parametrize(
    ("setting", "language"), [("de_DE.UTF-8", "de"), ("C.UTF-8", "en"), ("POSIX", "en")]
)
def test_the_language_follows_the_locale(monkeypatch, setting, language):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", setting)
    assert system_language() == language
