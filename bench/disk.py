"""How the database grows beside the entries that are put in it, at its worst: short lines, and many cards."""

import sqlite3
from contextlib import closing
from pathlib import Path

from app.store.connections import DATABASE_FILE
from bench.campaigns import Written, demo
from bench.client import Poster
from bench.fight import as_sent, cookie
from tests.support.server import Server

# The demo has 119 cards, so about 2,000.
CARDS = 17
STRETCH = 200
MOST_LINES = 50_000


def _bytes(data: Path) -> tuple[int, int, int]:
    """The database's pages, the entries' bodies and the checkpoints' bodies."""
    with closing(sqlite3.connect(data / DATABASE_FILE)) as database:
        pages, entries, checkpoints = database.execute(
            """SELECT page_count * page_size,
                (SELECT total(length(CAST(body AS BLOB))) FROM entry),
                (SELECT total(length(CAST(body AS BLOB))) FROM checkpoint)
            FROM pragma_page_count, pragma_page_size"""
        ).fetchone()
    return pages, entries, checkpoints


def measure(server: Server, quick: bool) -> dict[str, float]:
    """It goes on until a checkpoint has just been written, when the ratio is highest."""
    campaign, poster = Written(server, demo(cards=1 if quick else CARDS)), Poster(server.port)
    path, lines, sizes = f"/c/{campaign.id}/gm/commands", 0, [_bytes(server.data)]
    with poster.socket:
        while sizes[-1][2] == sizes[0][2] and lines < MOST_LINES:
            for _ in range(STRETCH):
                said = as_sent({"type": "say", "text": f"Line {lines}"}, lines)
                poster.socket.sendall(poster.request(path, said, cookie(campaign.gm)))
                poster.reply()
                lines += 1
            sizes.append(_bytes(server.data))
    pages, entries, checkpoints = (last - first for first, last in zip(sizes[0], sizes[-1], strict=True))
    return {
        "disk_lines": lines,
        "disk_entries_kb": round(entries / 1024),
        "disk_checkpoints_kb": round(checkpoints / 1024),
        "disk_ratio": round(pages / entries, 2),
    }
