"""The GM's export: a campaign without what its players keep from the GM."""

import json
import re
from collections.abc import Iterator

from pydantic_core import to_json
from sqlalchemy import Engine

from app.engine.kernel.history import PLAY, Redo, ScreenHistory
from app.engine.kernel.seats import GM
from app.engine.kernel.values import Json
from app.engine.model.drawing import Drawing
from app.engine.model.note import Note
from app.engine.rules.notes.commands import WriteNote
from app.store.exporting import Source
from app.store.formats import FORMAT, upgrade_data

# In place of the seat and the command of an entry that was private. The entry stays, to keep the count.
LEFT_OUT = "private"
_ASSET_KEY = re.compile(rb"[0-9a-f]{32}")


def _is_players_track(kind: str, key: str) -> bool:
    """It names the notes that a player has written."""
    return kind in (ScreenHistory.entity, Redo.entity) and key.partition("/")[0] not in (PLAY, GM.key)


def _visible(kind: str, fields: Json | None) -> Json | None:
    if fields and kind == Drawing.entity:
        return fields if Drawing.model_validate(fields).is_seen_by(GM) else None
    is_kept_back = kind == Note.entity and fields and not Note.model_validate(fields).is_read_by(GM)
    return None if is_kept_back else fields


def _without_typed_links(entry: Json) -> Json:
    """A link is typed by name, which may be the title of a private note. The stored text has only keys."""
    if entry["command"]["type"] != WriteNote.type:
        return entry
    stored = (after["text"] for kind, _, _, after in entry["changes"] if kind == Note.entity and after)
    return {**entry, "command": {**entry["command"], "text": next(stored, "")}}


def _redacted(entry: Json) -> Json:
    """A note comes into being when it is shown to the GM, and is gone when it is taken back."""
    events = [it for it in entry["events"] if it["audience"] is None or GM.key in it["audience"]]
    entry = {
        **entry,
        "changes": [change for change in entry["changes"] if not _is_players_track(*change[:2])],
    }
    changes = [
        [kind, key, _visible(kind, before), _visible(kind, after)]
        for kind, key, before, after in entry["changes"]
    ]
    changes = [change for change in changes if change[2] or change[3]]
    is_whole = (events, changes) == (entry["events"], entry["changes"])
    if entry["seat"] == GM.key:
        return entry
    if is_whole and (events or changes):
        return _without_typed_links(entry)
    blank: Json = {
        "seat": LEFT_OUT,
        "command": {"type": LEFT_OUT},
        "rolls": [],
        "action": None,
        "reverts": [],
    }
    return {**entry, **blank, "events": events, "changes": changes}


class RedactedSource(Source):
    def __init__(self, database: Engine, campaign: str) -> None:
        super().__init__(database, campaign)
        self.manifest.left_out = (
            "Players' whispers to each other, secret rolls, and private notes and drawings"
        )
        self._named: set[bytes] = set()

    def _written(self, record: Json, body: Json) -> bytes:
        text = to_json({**record, "format": FORMAT, "body": body})
        self._named.update(_ASSET_KEY.findall(text))
        return text

    def start(self) -> bytes:
        record = json.loads(super().start())
        body = upgrade_data(record["format"], record["body"])
        entities = [
            it for it in body["entities"] if _visible(*it) and not _is_players_track(it[0], it[1]["key"])
        ]
        return self._written(record, {**body, "entities": entities})

    def lines(self) -> Iterator[bytes]:
        for record in map(json.loads, super().lines()):
            yield self._written(record, _redacted(upgrade_data(record["format"], record["body"]))) + b"\n"

    def has_asset(self, name: str) -> bool:
        """Asked after the last line. Players upload no maps, and the rest must be named by what was kept."""
        return "/" in name or name.partition(".")[0].encode() in self._named
