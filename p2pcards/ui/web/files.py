"""The page's own files."""

import hashlib
import html
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

# Python would ask the Windows registry, which often calls JavaScript plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FOLDER = Path(__file__).with_name("static")


class PageFiles:
    """Held in memory. Their address has their hash in it, so a phone may keep them for good."""

    def __init__(self) -> None:
        paths = sorted(path for path in _FOLDER.glob("[!.]*") if path.suffix in _TYPES)
        self._files = {path.name: path.read_bytes() for path in paths}
        self._version = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:10]
        folder = f"/static/{self._version}"
        # Without these, a slow link would find the modules one import at a time.
        modules = (name for name in self._files if name.endswith(".js") and name != "types.js")
        preloads = "".join(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules)
        index = (_FOLDER / "index.html").read_text("utf-8")
        self._index = index.replace("<!-- modules -->", preloads).replace('"./', f'"{folder}/')

    def index(self, too_old: str) -> Response:
        """`too_old` is what stays on the page in a browser that cannot run it."""
        page = self._index.replace("<!-- too old -->", html.escape(too_old))
        return Response(page, 200, {"cache-control": "no-store"}, "text/html")

    def file(self, version: str, name: str) -> Response:
        if version != self._version or name not in self._files:
            raise HTTPException(404)
        headers = {"cache-control": "max-age=31536000, immutable"}
        return Response(self._files[name], 200, headers, _TYPES[Path(name).suffix])
