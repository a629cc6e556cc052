"""Static files, under an address that changes with them, so that a browser may keep them for ever."""

import gzip
import hashlib
import json
import re
from functools import cache, lru_cache

from app.resources import resource
from app.web.linking import is_module, link

# Python's own table comes from the registry on Windows, where `.js` is often plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
# The rest are sorted by name, and come after these.
FIRST_STYLES = (
    "vendor/leaflet/leaflet.css",
    "css/tokens.css",
    "css/fonts.css",
    "css/base.css",
    "css/controls.css",
)
ICONS = "vendor/game-icons/icons.json"
TABLE_TEMPLATES = ("panels/bar", "panels/table")
QUOTED = re.compile(r'(?<=")[\w-]+(?=")')
FALLBACK_ICON = "help"


@lru_cache(maxsize=2048)
def packed(content: bytes) -> bytes | None:
    """Compressed once, since a crowd asks for the same files. None if that gains nothing."""
    smaller = gzip.compress(content, mtime=0)
    return smaller if len(smaller) < 0.9 * len(content) else None


@cache
def _icons() -> dict[str, str]:
    icons: dict[str, str] = json.loads((resource("static") / ICONS).read_bytes())
    return icons


@cache
def _table_icons() -> dict[str, str]:
    """Those that the bar and the table name. They come as one file, and any other in a file of its own."""
    files = (file for folder in TABLE_TEMPLATES for file in (resource("templates") / folder).rglob("*.html"))
    quoted = {word for file in files for word in QUOTED.findall(file.read_text(encoding="utf-8"))}
    return {name: body for name, body in _icons().items() if name in quoted}


def icon_address(name: str) -> str:
    return f"icons.svg#{name}" if name in _table_icons() else f"icons/{name}.svg#i"


def _sprite(icons: dict[str, str]) -> bytes:
    symbols = (f'<symbol id="{name}" viewBox="0 0 512 512">{body}</symbol>' for name, body in icons.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'.encode()


class Statics:
    def __init__(self) -> None:
        folder = resource("static")
        paths = (path for path in sorted(folder.rglob("*")) if path.suffix in MEDIA_TYPES)
        self._files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        styles = dict.fromkeys([*FIRST_STYLES, *(name for name in self._files if name.startswith("css/"))])
        self._files["css/all.css"] = b"\n".join(self._files[name] for name in styles)
        self._files["icons.svg"] = _sprite(_table_icons())
        self._script = cache(self._linked)
        # With one linked script among them, a change to the linker changes the version too.
        contents = [*self._files.values(), self._script("js/site.js")]
        self.version = hashlib.sha256(b"".join(contents)).hexdigest()[:10]

    @property
    def icons(self) -> dict[str, str]:
        return _icons()

    def read(self, name: str) -> bytes | None:
        if name.startswith("icons/"):
            icon = name.removeprefix("icons/").removesuffix(".svg")
            return _sprite({"i": self.icons.get(icon) or self.icons[FALLBACK_ICON]})
        if name.startswith("js/") and name in self._files:
            return self._script(name)
        return self._files.get(name)

    def _linked(self, name: str) -> bytes:
        return link(name, self._source).encode() if is_module(self._source(name)) else self._files[name]

    def _source(self, name: str) -> str:
        return self._files[name].decode().replace("\r\n", "\n")
