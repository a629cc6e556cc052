"""Static files, under an address that changes with them, so that a browser may keep them for ever."""

import gzip
import hashlib
import json
from functools import cached_property, lru_cache

from app.resources import resource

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
FIRST_STYLES = ("tokens.css", "fonts.css", "base.css", "controls.css")
ICON = '<svg xmlns="http://www.w3.org/2000/svg"><symbol id="i" viewBox="0 0 512 512">{}</symbol></svg>'
FALLBACK_ICON = "help"


@lru_cache(maxsize=2048)
def packed(content: bytes) -> bytes | None:
    """Compressed once, since a crowd asks for the same hundred files. None if that gains nothing."""
    smaller = gzip.compress(content, mtime=0)
    return smaller if len(smaller) < 0.9 * len(content) else None


class Statics:
    def __init__(self) -> None:
        folder = resource("static")
        paths = (path for path in sorted(folder.rglob("*")) if path.suffix in MEDIA_TYPES)
        self._files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        styles = [name for name in self._files if name.startswith("css/")]
        first = [f"css/{name}" for name in FIRST_STYLES]
        ordered = [*first, *(name for name in styles if name not in first)]
        self._files["css/all.css"] = b"\n".join(self._files[name] for name in ordered)
        self.version = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:10]

    @cached_property
    def icons(self) -> dict[str, str]:
        icons: dict[str, str] = json.loads(self._files["vendor/game-icons/icons.json"])
        return icons

    def read(self, name: str) -> bytes | None:
        if not name.startswith("icons/"):
            return self._files.get(name)
        body = self.icons.get(name.removeprefix("icons/").removesuffix(".svg")) or self.icons[FALLBACK_ICON]
        return ICON.format(body).encode()
