"""The files that a release made."""

import json
import shutil
import tarfile
from pathlib import Path

SAMPLES = Path(__file__).parent.parent / "samples"
RELEASE = SAMPLES / "release-1"
EXPECTED = json.loads((RELEASE / "expected.json").read_text("utf-8"))


def expected_of(release):
    return json.loads((release / "expected.json").read_text("utf-8"))["games"]


def unpack_homes(game, folder, release=RELEASE):
    """The folders of the laptops that were playing a game."""
    homes = []
    with tarfile.open(release / f"{game}-unfinished.tar.xz") as archive:
        for member in archive:
            file = folder / member.name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.extractfile(member).read())
            homes.append(file.parent.parent)
            shutil.copytree(RELEASE / "packs", homes[-1] / "packs", dirs_exist_ok=True)
    return list(dict.fromkeys(homes))
