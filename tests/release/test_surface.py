"""What follows the latest release's user docs keeps working."""

import subprocess
import sys

from tests.support.samples import LATEST_RELEASE
from tests.support.surface import json_fields, public_surface
from tests.support.transcript import every_kind_of_line


def released(name):
    return set((LATEST_RELEASE / name).read_text("utf-8").splitlines())


def test_no_public_name_parameter_option_or_flag_has_gone():
    assert sorted(released("surface.txt") - public_surface()) == []


def test_no_json_field_has_gone(tmp_path):
    printed = json_fields(every_kind_of_line(tmp_path))
    assert sorted(released("json-fields.txt") - printed) == []


def test_the_released_json_bot_plays_a_game():
    arguments = ["solo", "uno-flip", "--set", "target=1", "--pace", "0"]
    command = [sys.executable, LATEST_RELEASE / "json_bot.py", *arguments]
    assert subprocess.check_output(command, text=True).splitlines()[-1].startswith("Winners:")
