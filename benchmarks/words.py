"""The word judge."""

import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

from p2pcards.packs.shelf import Shelf
from p2pcards_rulepacks.stadt_land_flip.answer import Answer
from p2pcards_rulepacks.stadt_land_flip.cards import CATEGORIES
from p2pcards_rulepacks.stadt_land_flip.command import verdict
from p2pcards_rulepacks.stadt_land_flip.lexicon import Lexicon


def run(folder: Path) -> Iterator[str]:
    lists = Shelf().word_lists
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
