"""Telling which kind of map a file holds, if any."""

from typing import Any

from app.engine.kernel.refusal import Invalid
from app.importers.decoding import clean, decode, load_json, unfenced
from app.importers.limits import require_size, require_text_size
from app.importers.maps.dungeon import dungeon_from, is_dungeon
from app.importers.maps.foreign import refuse_foreign_document, refuse_foreign_map
from app.importers.maps.hex_world import world_from
from app.importers.maps.plans import BattlePlan, ImportedMap, WorldPlan
from app.importers.maps.text_mapper import read_source
from app.importers.maps.uvtt import is_uvtt, map_from


def map_in_json(document: Any) -> BattlePlan | None:
    if is_uvtt(document):
        return map_from(document)
    if is_dungeon(document):
        return dungeon_from(document)
    refuse_foreign_document(document)
    return None


def map_in_text(text: str) -> WorldPlan | None:
    source = read_source(clean(text))
    return world_from(source) if source else None


def read_map(data: bytes) -> ImportedMap:
    """Of a file that must be a map. It can take seconds, so call it away from the event loop."""
    require_size(len(data))
    refuse_foreign_map(data)
    text = unfenced(decode(data))
    found: ImportedMap | None
    if text.lstrip().startswith("{"):
        found = map_in_json(load_json(text))
    else:
        require_text_size(text)
        found = map_in_text(text)
    if found is None:
        raise Invalid("import_not_a_map")
    return found
