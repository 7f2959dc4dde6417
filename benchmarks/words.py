"""The word judge."""

import csv
import os
import time
import tomllib
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from p2pcards.packs.registry import PackRegistry
from p2pcards_rulepacks.stadt_land_flip.answer import Answer
from p2pcards_rulepacks.stadt_land_flip.cards import CATEGORIES
from p2pcards_rulepacks.stadt_land_flip.command import verdict
from p2pcards_rulepacks.stadt_land_flip.lexicon import Lexicon
from p2pcards_rulepacks.stadt_land_flip.ordinary import ordinary_words


def run(folder: Path) -> Iterator[str]:
    lists = PackRegistry().word_lists
    for language in ("en", "de"):
        start = time.perf_counter()
        Lexicon.of(lists, language)
        loading = time.perf_counter() - start
        tracemalloc.start()
        Lexicon(lists, language)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        times = []
        for category in CATEGORIES:  # a long, unknown word is the most work
            start = time.perf_counter()
            verdict(Answer(language, category, "S", "Sonnenblumenkernbroten"), lists)
            times.append(1000 * (time.perf_counter() - start))
        yield f"{language}: loads in {loading:.2f} s, {peak:.0f} MB; a verdict {max(times):.1f} ms"


def people(folder: Path) -> Iterator[str]:
    """Real answers, from the file that `P2PCARDS_ANSWERS` names. Each row counts once."""
    file = os.environ.get("P2PCARDS_ANSWERS")
    if not file:
        yield "set P2PCARDS_ANSWERS to a TSV file of lang, category, letter, answer and want"
        return
    lists = PackRegistry().word_lists
    said: dict[str, Counter[str]] = defaultdict(Counter)
    with Path(file).open(encoding="utf-8") as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            answer = Answer(row["lang"], row["category"], row["letter"], row["answer"])
            if row["want"] == "right":
                said[answer.language][verdict(answer, lists)[0]] += 1
    for language, counts in said.items():
        share = counts["right"] / counts.total()
        yield f"{language}: of {counts.total()}, {share:.1%} right and {counts['wrong']} wrong"


def frequent(folder: Path) -> Iterator[str]:
    """Prints each frequent word that wins, for whoever changes the lists to read through."""
    lists = PackRegistry().word_lists
    for language, category in product(("en", "de"), CATEGORIES):
        lexicon = Lexicon.of(lists, language)
        words = sorted(ordinary_words(language).frequent)
        winners = [x for x in words if lexicon.knows(Answer(language, category, x[0], x))]
        yield f"{language} {category}, {len(winners)}: {' '.join(winners)}"


def answers(folder: Path) -> Iterator[str]:
    """Each answer is judged in its own category, and in the nine others."""
    lists = PackRegistry().word_lists
    sample = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))
    for language, by_category in sample.items():
        own = Counter[str]()
        others = Counter[str]()
        for category, text in by_category.items():
            for word in map(str.strip, text.split(",")):
                letter = Answer(language, category, "", word).bare[0][0]
                for asked in CATEGORIES:
                    said = verdict(Answer(language, asked, letter, word), lists)[0]
                    (own if asked == category else others)[said] += 1
        hits = own["right"] / own.total()
        strays = others["right"] / others.total()
        yield (
            f"{language}: of {own.total()} answers, {hits:.1%} right and {own['wrong']} wrong;"
            f" in other categories, {strays:.1%} right"
        )
