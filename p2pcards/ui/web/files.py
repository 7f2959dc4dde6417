"""The page's own files."""

import hashlib
import html
import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

# Python would ask the Windows registry, which often calls JavaScript plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).with_name("static")
#: They go out as one file, in this order, since each request costs a slow phone time.
_STYLES = (
    "base.css",
    "cards.css",
    "seats.css",
    "middle.css",
    "table.css",
    "hand.css",
    "controls.css",
    "entries.css",
    "layouts.css",
    "screens.css",
    "laptop.css",
)


class PageFiles:
    """The files, in memory.

    Their address has their hash in it, so a phone may keep them for good.
    """

    def __init__(self) -> None:
        paths = sorted(path for path in _FOLDER.rglob("[!.]*") if path.suffix in _TYPES)
        self._files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
        self._files["styles.css"] = b"".join(self._files.pop(f"styles/{name}") for name in _STYLES)
        self._version = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:10]
        first = self._needed_by("main.js")
        later = self._needed_by("screens/inside.js") - first
        index = (_FOLDER / "index.html").read_text("utf-8")
        index = index.replace("<!-- first modules -->", _preloads(first))
        index = index.replace("<!-- later modules -->", _preloads(later))
        self._index = self._with_addresses(index)

    def html(self, name: str) -> str:
        return self._with_addresses((_FOLDER / name).read_text("utf-8"))

    def index(self, too_old: str) -> Response:
        """`too_old` is what stays on the page in a browser that cannot run it."""
        page = self._index.replace("<!-- too old -->", html.escape(too_old))
        return Response(page, 200, {"cache-control": "no-store"}, "text/html")

    def file(self, version: str, name: str) -> Response:
        if version != self._version or name not in self._files:
            raise HTTPException(404)
        headers = {"cache-control": "max-age=31536000, immutable"}
        return Response(self._files[name], 200, headers, _TYPES[Path(name).suffix])

    def _with_addresses(self, page: str) -> str:
        return page.replace('"./', f'"/static/{self._version}/')

    def _needed_by(self, module: str) -> set[str]:
        """A module, and all that it imports."""
        relative = re.findall(r'from "(\.[\w./-]+\.js)";', self._files[module].decode())
        imported = (posixpath.normpath(f"{module}/../{path}") for path in relative)
        return {module}.union(*map(self._needed_by, imported))


def _preloads(modules: Iterable[str]) -> str:
    """Without these, a slow link would find the modules one import at a time."""
    return "".join(f'<link rel="modulepreload" href="./{name}">' for name in sorted(modules))
