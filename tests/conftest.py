from functools import lru_cache

import pytest
from hypothesis import settings
from nacl import bindings as sodium

from p2pcards.packs.registry import PackRegistry
from p2pcards.storage import store
from tests.support.browser import Phone, launch, why_no_browser

CURVE_FUNCTIONS = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_is_valid_point",
    "crypto_core_ed25519_sub",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    if why := why_no_browser():
        terminalreporter.write_line(f"The page was not tested in a browser: {why}.")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a folder of its own, speaks English and stays on loopback."""
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("P2PCARDS_INTERFACES", "127.0.0.1")
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def quick_disk_on_the_mock_clock(request, monkeypatch):
    """That clock would run on while a sync is on its thread, by as much as the disk is slow."""
    if "autojump_clock" in request.fixturenames:
        monkeypatch.setattr(store, "_QUICK_SYNC", float("inf"))


@pytest.fixture(scope="session", autouse=True)
def remember_point_products():
    """Every simulated laptop checks the same proofs, and many tests deal from the same seed."""
    with pytest.MonkeyPatch.context() as patch:
        for name in CURVE_FUNCTIONS:
            patch.setattr(sodium, name, lru_cache(100_000)(getattr(sodium, name)))
        yield


@pytest.fixture(scope="session")
def registry():
    return PackRegistry()


@pytest.fixture
def phone():
    """Opens a link on a new phone. Playwright's event loop must not outlive the test."""
    if why := why_no_browser():
        pytest.skip(why)
    from playwright.sync_api import sync_playwright

    phones = []

    def open_link(link, **device):
        phones.append(Phone(browser, link, **device))
        return phones[-1]

    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield open_link
        browser.close()
    assert [error for each in phones for error in each.errors] == []
