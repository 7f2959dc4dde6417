"""`p2pcards doctor`."""

import sys
import textwrap
from argparse import Namespace

import trio

from p2pcards.session.doctor import SYSTEMS, Doctor
from p2pcards.session.snapshot import Finding
from p2pcards.storage.home import Home

from .setup import open_registry, translator


def run(args: Namespace) -> int:
    _ = translator()
    kinds = set()

    def show(finding: Finding) -> None:
        kinds.add(finding.kind)
        text = _.say(finding.sentence)
        lines = textwrap.wrap(text, 70, break_long_words=False, break_on_hyphens=False)
        print(f"{_.say(finding.mark):9}" + f"\n{'':9}".join(lines), flush=True)

    doctor = Doctor(show)
    trio.run(doctor.examine, Home.find(), open_registry(quiet=True))
    for system in sorted(SYSTEMS, key=lambda system: system != sys.platform):
        doctor.advise_on_firewall(system)
    return int("bad" in kinds)
