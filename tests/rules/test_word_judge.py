"""Matching, the shipped lists, and the files that players save."""

import pytest

from p2pcards.api import PackError, WordList
from p2pcards.cli import main
from p2pcards_rulepacks.stadt_land_flip import lists
from p2pcards_rulepacks.stadt_land_flip.answer import Answer
from p2pcards_rulepacks.stadt_land_flip.cards import CATEGORIES, LETTERS
from p2pcards_rulepacks.stadt_land_flip.command import verdict
from p2pcards_rulepacks.stadt_land_flip.lexicon import Lexicon
from p2pcards_rulepacks.stadt_land_flip.ordinary import ordinary_words
from p2pcards_rulepacks.stadt_land_flip.shipped import read_shipped
from p2pcards_rulepacks.stadt_land_flip.spelling import spelt

VERDICTS = """
right en animal L  LION!!
right en animal P  polar-bears
right en animal M  mice
right en animal W  wolves
right en animal L  the lion
wrong en animal T  the lion
wrong en animal A  a lion
right en animal E  elefhant
vote  en animal L  lian
right en screen T  The Matrix
right en screen M  The Matrix
right en screen M  matrix
vote  en screen T  The Shrek
right en person A  Albert Einstein
right en person E  Albert Einstein
right en person E  Einstein
right en person V  van Gogh
wrong en person B  Albert Einstein
vote  en person L  Martin Luther King
right en screen T  Tom & Jerry
right en food   F  fish 'n' chips
right en food   F  fishandchips
right de city   S  Sankt Louis
vote  en city   L  lion
vote  en person L  lamp
vote  en screen S  300
right de country O Österreich
right de country O Oesterreich
right de object F  FUSSBALL
right de animal L  die Löwen
wrong de animal D  der Löwe
right de animal M  Mäuse
right de profession A Ärztin
right de profession B Biologin
right de profession B Bankkauffrau
right de food   P  Paradeiser
right de food   R  Rüebli
right de screen B  Das Boot
right de screen C  Cars
vote  de food   Z  Zwetschgenquatsch
right en food   S  spinach
right en food   B  blueberry
right en animal C  canary
right de plant  P  Pfirsich
right de food   P  Pfirsich
right de profession H Heizungsmonteur
right de profession R Russischlehrerin
right en profession V violin teacher
vote  en profession V very teacher
right en profession V violin teachre
vote  en profession V violin trailer
right en profession S school bus mechanic
vote  en profession S school very mechanic
right de food   Q  Quittenstrudel
vote  de food   S  Stuhlkuchen
right en plant  K  kiwi bush
vote  de animal Z  Zebrahund
right en screen S  Shrek II
right en screen S  Shrek two
right en screen S  Shrek 1
vote  en screen S  Shrek 9
vote  en screen S  Shrek nine
vote  en screen T  Toy Story 9 and more
right en screen G  The Godfather Part II
right en screen T  twelve monkeys
right en screen A  Alien: Covenant (2017)
right en screen S  Star Wars a new hope
right en screen R  Return of the Jedi
right de screen F  Fluch der Karibik - Salazars Rache
right en animal G  girrafe
right en food   B  brocolli
right en food   Z  zuchinni
right en animal G  girafes
right de plant  R  Rododendronn
right de animal K  Kenguruh
vote  en country H hungry
vote  en plant  F  father
vote  en food   B  better
vote  en food   B  Berlin
vote  de food   B  Berlin
vote  de food   M  Mai
vote  en name   T  the
vote  en city   M  man
wrong de city   B  Москва
vote  en city   S  surprise
vote  en name   A  argue
vote  en object P  poet
vote  en object S  shook
vote  en animal R  rates
vote  en food   C  choose
vote  en food   J  James
vote  en person S  submarine
vote  en person N  Nepal
vote  en person F  Florida
right de name   J  James
vote  en screen O  others
right en screen O  The Others
right en object G  gates
right en object K  knives
vote  de animal G  Gastgeber
vote  de animal A  Auftraggeber
vote  de animal B  Bar
right de animal B  Bär
right de animal B  Baer
vote  de food   B  Bürger
right de food   B  Burger
vote  de object W  wollen
vote  de object F  fantastisch
vote  de object G  genetische
vote  de profession D Denkmal
vote  de plant  R  Reise
right de profession K Köchin
right de profession B Beamte
right de profession Z Zooangestellte
right en person O  President Obama
right en person J  John Kennedy
right en person K  Kennedy, John
right en person J  Jenifer Anniston
right en person M  Mike Jordan
right en person Z  Zeta-Jones
right en person D  Dickens
vote  en person Z  Zachary Einstein
right de person M  Merz
right en screen L  Lord of Rings
right en screen G  Godfather
right de screen D  Das Damengambit
"""
ROWS = [line.split(maxsplit=4) for line in VERDICTS.strip().splitlines()]


@pytest.mark.parametrize("row", ROWS, ids=" ".join)
def test_verdicts(registry, row):
    assert verdict(Answer(*row[1:]), registry.word_lists)[0] == row[0]


@pytest.mark.parametrize("language", LETTERS)
@pytest.mark.parametrize("category", CATEGORIES)
def test_a_frequent_word_wins_only_if_a_model_written_list_has_it(registry, language, category):
    """The open data has a town called Surprise, and people called Argue."""
    lexicon = Lexicon.of(registry.word_lists, language)
    ordinary = ordinary_words(language)
    tiers = (read_shipped(tier, language, category) for tier in ("common", "more"))
    written = {spelt(entry) for entries in tiers for entry in entries}
    unwritten = (
        word
        for word in ordinary.frequent
        if written.isdisjoint([word, *ordinary.forms[word].split()])
    )
    assert [x for x in unwritten if lexicon.knows(Answer(language, category, x[0], x))] == []


def test_a_player_s_own_list_can_hold_an_ordinary_word():
    lexicon = Lexicon([WordList("de", "Gefühl", ["Ärger", "Sorge"])], "de")
    said = ["ärger", "Aerger", "Sorgen"]
    assert all(lexicon.knows(Answer("de", "Gefühl", word[0], word)) for word in said)


def test_only_whole_answers_match():
    lexicon = Lexicon([WordList("en", "object", ["air", "arm chair"])], "en")
    assert not lexicon.knows(Answer("en", "object", "C", "chair"))
    assert not lexicon.knows(Answer("en", "object", "A", "airbag"))


def test_a_slip_in_the_first_letter_is_not_forgiven():
    lexicon = Lexicon([WordList("en", "animal", ["elephant"])], "en")
    assert not lexicon.knows(Answer("en", "animal", "A", "alephant"))


@pytest.mark.parametrize(
    ("category", "first", "second", "same"),
    [
        ("animal", "Löwe", "die loewen", True),
        ("person", "Albert Einstein", "Einstein", True),
        ("screen", "Tom und Jerry", "Tom & Jerry", True),
        ("country", "Irland", "Island", False),
        ("name", "Jan", "Jane", False),
        ("food", "Ei", "Eis", False),
    ],
)
def test_repeats_forgive_all_but_slips(category, first, second, same):
    one, other = (Answer("de", category, "X", word) for word in (first, second))
    assert one.repeats(other) == other.repeats(one) == same


@pytest.mark.parametrize("language", LETTERS)
def test_every_card_has_a_common_answer(registry, language):
    lexicon = Lexicon.of(registry.word_lists, language)
    letters = set(LETTERS[language])
    assert [(c, x) for c in CATEGORIES for x in letters if not lexicon.common(c, x)] == []


SAVINGS = {
    "clean": lambda text: text.encode(),
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "commas": lambda text: text.replace("\t", ",").encode(),
    "semicolons": lambda text: text.replace("\t", " ; ").encode(),
    "full-width keywords": lambda text: text.replace("\nde\t", "\nｄｅ.\t").encode(),
    "capitals": lambda text: text.upper().encode(),
    "a title and blank rows": lambda text: f"My words\n\n{text}\n\t\t\n".encode(),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_a_judge_file_reads_alike_however_it_was_saved(save, tmp_path, capsys):
    rows = (
        "lang\tcategory\tletter\tanswer\nde\tanimal\tL\tLöwe\nen\tcity\tB\tRome\nen\tfood\tQ\tQx\n"
    )
    (file := tmp_path / "rows").write_bytes(save(rows))
    assert main(["words", "judge", str(file)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split("\t")[0] for line in lines] == ["right", "wrong", "vote"]


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_a_player_s_lists_read_alike_however_they_were_saved(save, tmp_path):
    (tmp_path / "de").mkdir()
    (tmp_path / "de" / "Tier.txt").write_bytes(save("Wölpertinger\tYeti\n"))
    (tmp_path / "ours.csv").write_bytes(save("lang\tcategory\tword\nde\tfood\tSpätzlesuppe\n"))
    lexicon = Lexicon(lists.own(tmp_path), "de")
    assert lexicon.knows(Answer("de", "animal", "W", "Wölpertinger"))
    assert lexicon.knows(Answer("de", "animal", "Y", "Yeti"))
    assert lexicon.knows(Answer("de", "food", "S", "Spätzlesuppe"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("en\tanimal\tL\tlion\n", "line 1: no header"),
        ("lang\tcategory\tletter\tanswer\n\nxx\tanimal\tL\tlion\n", "line 3: no language 'xx'"),
        ("lang\tcategory\tletter\tanswer\nen\tcolour\tL\tlime\n", "line 2: no category 'colour'"),
        (
            "lang\tcategory\tletter\tanswer\nen\tanimal\tLi\tlion\n",
            "line 2: 'Li' is not one letter",
        ),
        ("lang\tcategory\tletter\tanswer\nen\tanimal\n", "line 2: the column 'letter' is missing"),
    ],
)
def test_a_bad_judge_file_names_the_line_and_the_cause(rows, cause, tmp_path, capsys):
    (file := tmp_path / "rows").write_text(rows)
    assert main(["words", "judge", str(file)]) == 1
    out, err = capsys.readouterr()
    assert (out, cause in err) == ("", True)


@pytest.mark.parametrize(
    ("typed", "category"),
    [("Animals", "animal"), ("Städte", "city"), ("cities", "city"), ("Filme", "screen")],
)
def test_a_category_may_be_named_in_the_plural(typed, category):
    assert lists.category_id(typed) == category


def test_a_stray_file_makes_no_category_and_a_kept_word_joins_its_pack_s(registry, tmp_path):
    (tmp_path / "notes.txt").write_text("ask Ben for his list\n")
    (tmp_path / "kept.csv").write_text("lang,category,word\nen,Sport,quidditch\n")
    sports = WordList("en", "Sport", [f"sport {n}" for n in range(20)])
    lexicon = Lexicon([*registry.word_lists, *lists.own(tmp_path), sports], "en")
    assert lexicon.categories == [*CATEGORIES, "Sport"]
    assert lexicon.knows(Answer("en", "Sport", "Q", "quidditch"))


def test_a_bad_list_is_named_and_the_others_still_load(tmp_path):
    (tmp_path / "a.csv").write_text("lang,category,word\nen,,yeti\n")
    (tmp_path / "animal.txt").write_text("yeti\n")
    loaded = []
    with pytest.raises(PackError, match=r"a\.csv, line 2: the category is empty"):
        loaded.extend(lists.own(tmp_path))
    assert [(each.language, each.words) for each in loaded] == [("en", ["yeti"]), ("de", ["yeti"])]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('en,animal,"sea\r\nlion"\nen,animal,liger', ["sea lion", "liger"]),
        ("en,animal,lion\nen,animal,\nen,animal,liger", ["lion", "liger"]),
        ('en,animal,"lion\nen,animal,liger', ['"lion', "liger"]),
    ],
    ids=["quoted line break", "empty word", "stray quote"],
)
def test_one_odd_row_does_not_spoil_a_list(tmp_path, rows, words):
    (tmp_path / "mine.csv").write_text(f"lang,category,word\n{rows}\n", newline="")
    assert [each.words for each in lists.own(tmp_path)] == [words]
