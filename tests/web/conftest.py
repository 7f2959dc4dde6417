import pytest

from tests.support.owner import Owner
from tests.support.program import Program


@pytest.fixture
def laptop(tmp_path):
    """Starts the program under a name, which is also its folder's."""
    programs = []

    def start(name, *args):
        programs.append(Program(tmp_path / name, *args, "--name", name, "--pace", 0))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()


@pytest.fixture
def owner(home):
    """Starts the program with `--page`. All starts share one folder."""
    programs = []

    def start(*args, **settings):
        programs.append(Owner(home, *args, **settings))
        return programs[-1]

    yield start
    for program in programs:
        program.kill()
