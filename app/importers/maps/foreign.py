"""Maps of tools whose own files cannot be read. The refusal names the tool and says what to export."""

import re
import zlib
from typing import Any

from app.engine.kernel.refusal import Invalid

_HEAD = 4096
_GZIP = b"\x1f\x8b"
# Each is looked for at the start of a file.
_SIGNS = {
    "import_from_azgaar": rb"[\d.]+\|File can be loaded in azgaar|\{.*\"Azgaar's Fantasy Map Generator out",
    "import_from_worldographer": rb"(?=<).*<map\s[^>]*\b(?:hexOrientation|lastViewLevel)=",
    "import_from_tiled": rb'(?=<).*<(?:map|tileset)\s[^>]*\btilewidth=|\{.*"compressionlevel"\s*:',
}
# Azgaar's GeoJSON names no tool. These are properties of its cells, rivers, routes, markers and zones.
_AZGAAR_FEATURES = (
    {"biome", "neighbors"},
    {"discharge", "basin"},
    {"id", "group"},
    {"icon", "legend"},
    {"color", "cells"},
)


def refuse_foreign_map(data: bytes) -> None:
    """By its first bytes, since a whole one is past the limits of a table."""
    head = _unpacked(data) if data.startswith(_GZIP) else data[:_HEAD]
    # The signs are ASCII, so UTF-16 needs only its zeros dropped, and any encoding its byte order mark.
    head = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    for code, sign in _SIGNS.items():
        if re.match(sign, head, re.DOTALL):
            raise Invalid(code)


def _unpacked(data: bytes) -> bytes:
    try:
        return zlib.decompressobj(wbits=31).decompress(data[: 2 * _HEAD], _HEAD)
    except zlib.error:
        return b""


def refuse_foreign_document(document: Any) -> None:
    """Where the sign may lie anywhere in the JSON."""
    match document:
        case {"tilewidth": _, "tileheight": _}:
            raise Invalid("import_from_tiled")
        case {"info": {"description": str(about)}} if about.startswith("Azgaar"):
            raise Invalid("import_from_azgaar")
        case {"type": "FeatureCollection", "features": [{"properties": dict(first)}, *_]}:
            if any(names <= first.keys() for names in _AZGAAR_FEATURES):
                raise Invalid("import_from_azgaar")
