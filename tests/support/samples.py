"""The files that the releases made. `tests/samples/README.md` says what each is."""

import json
import shutil
import tarfile
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"
FIRST_RELEASE = SAMPLES / "release-1"
LATEST_RELEASE = SAMPLES / "release-2"


def expected_of(release):
    return json.loads((release / "expected.json").read_text("utf-8"))["games"]


def add_packs(home):
    """Give a laptop the third-party pack that one of the sample games needs."""
    shutil.copytree(FIRST_RELEASE / "packs", home / "packs", dirs_exist_ok=True)


def unpack_homes(game, folder, release):
    """The folders of the laptops that were playing a game."""
    homes = []
    with tarfile.open(release / f"{game}-unfinished.tar.xz") as archive:
        for member in archive:
            file = folder / member.name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
            homes.append(file.parent.parent)
            add_packs(homes[-1])
    return list(dict.fromkeys(homes))
