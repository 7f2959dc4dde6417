"""The page in Chromium, Firefox and WebKit, behind the few calls that all three drivers have.

Debian has no geckodriver, so Firefox is driven by Marionette. WebKit is driven by WebDriver, and
needs a screen, such as Xvfb's.
"""

import json
import os
import socket
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.browser import LAPTOP, Phone, launch
from tests.support.program import PATIENCE

ENTER = "\ue007"
#: A point of the first match that nothing covers, once any sheet has come to rest.
FIND_SPOT = """
if (document.querySelector(".sheet-inside")?.getAnimations().length) return null;
const wanted = (each) => !each.matches("[data-fresh]") && each.textContent.includes(arguments[1]);
for (const each of [...document.querySelectorAll(arguments[0])].filter(wanted)) {
  each.scrollIntoView({ block: "nearest" });
  const box = each.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  if (each.contains(document.elementFromPoint(x, y))) return { x, y };
}
return null;"""
NOTE_ERRORS = """
window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (e) => errors.push(`${e.message ?? e.reason ?? e.violatedDirective}`));
}"""
QUIET_FIREFOX = {
    "app.update.disabledForTesting": True,
    "browser.shell.checkDefaultBrowser": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "intl.accept_languages": "en",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.manage-offline-status": False,
}


def until(check, what=""):
    """A driver that is still starting refuses connections, which counts as not yet."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError, urllib.error.URLError):
            if found := check():
                return found
        time.sleep(0.05)
    raise TimeoutError(what)


class Engine:
    """`call` takes a command's name in Marionette, its path in WebDriver, and its body."""

    def go(self, url):
        self.call("Navigate", "url", {"url": url})
        self.js(NOTE_ERRORS)

    def reload(self):
        self.call("Refresh", "refresh", {})
        self.js(NOTE_ERRORS)

    def js(self, script, *args):
        body = {"script": script, "args": args, "sandbox": None}
        return self.call("ExecuteScript", "execute/sync", body)

    def resize(self, width, height):
        self.call("SetWindowRect", "window/rect", {"width": width, "height": height})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform({"type": "key", "id": "keys", "actions": keys})

    def click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "duration": 0, "x": x, "y": y}, *press]
        mouse = {"pointerType": "mouse"}
        self._perform({"type": "pointer", "id": "mouse", "parameters": mouse, "actions": steps})

    def try_to_click(self, selector, text=""):
        if spot := self.js(FIND_SPOT, selector, text):
            self.click_at(**spot)
        return bool(spot)

    def click(self, selector, text=""):
        until(lambda: self.try_to_click(selector, text), f"{selector} {text}")

    def has(self, selector):
        return self.js("return document.querySelector(arguments[0]) !== null", selector)

    def wait_for(self, selector):
        until(lambda: self.has(selector), selector)

    def text(self, selector):
        return self.js("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def _perform(self, source):
        self.call("PerformActions", "actions", {"actions": [source]})


class Chromium(Engine):
    def __init__(self, page):
        self._page = page

    def go(self, url):
        self._page.goto(url)
        self.js(NOTE_ERRORS)

    def reload(self):
        self._page.reload()
        self.js(NOTE_ERRORS)

    def js(self, script, *args):
        return self._page.evaluate(f"(args) => (function () {{ {script} }})(...args)", args)

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def type(self, text):
        self._page.keyboard.type(text.replace(ENTER, "\n"))

    def click_at(self, x, y):
        self._page.mouse.click(x, y)


class Firefox(Engine):
    def __init__(self, port):
        connection = until(lambda: socket.create_connection(("127.0.0.1", port)), "Firefox")
        self._stream = connection.makefile("rwb")
        self._read()
        self.call("NewSession", "", {})

    def call(self, name, path, body):
        data = json.dumps([0, 1, f"WebDriver:{name}", body])
        self._stream.write(f"{len(data)}:{data}".encode())
        self._stream.flush()
        _kind, _number, error, result = self._read()
        assert not error, error["message"]
        return result.get("value", result) if isinstance(result, dict) else result

    def _read(self):
        length = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has gone"
            length += byte
        return json.loads(self._stream.read(int(length)))


class WebKit(Engine):
    def __init__(self, port):
        self._base = f"http://127.0.0.1:{port}"
        until(lambda: self.call("", "status", None), "WebKitWebDriver")
        binary = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
        session = self.call("", "session", {"capabilities": {"alwaysMatch": options}})
        self._base += f"/session/{session['sessionId']}"

    def call(self, name, path, body, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self._base}/{path}".rstrip("/"), data, method=method)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return json.load(opener.open(request, timeout=PATIENCE))["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read().decode()) from None


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield Chromium(Phone(launch(playwright), "about:blank", **LAPTOP).page)


@contextmanager
def firefox():
    port = _free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        chosen = QUIET_FIREFOX | {"marionette.port": port}
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in chosen.items())
        Path(home, "user.js").write_text("".join(lines))
        with _running(["firefox-esr", "--headless", "--marionette", "--profile", home], home):
            yield Firefox(port)


@contextmanager
def webkit():
    port = _free_port()
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running(["WebKitWebDriver", f"--port={port}"], home),
    ):
        engine = WebKit(port)
        try:
            yield engine
        finally:
            engine.call("", "", None, "DELETE")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(command, home):
    """Neither browser can be kept wholly off the network, so there must be none."""
    assert [name for _index, name in socket.if_nameindex()] == ["lo"], "see scripts/engines.sh"
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=env | {"HOME": home}, **quiet)
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
