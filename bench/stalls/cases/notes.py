"""Notes and their Markdown, while everyone has one open."""

from functools import partial

from bench.campaigns import demo
from bench.stalls.stage import Cases, attended
from tests.support.server import Server

LONGEST = 20_000
TEXTS = {
    "markdown_table": "|a|b|c|d|e|f|g|h|\n" + "|-" * 8 + "|\n" + "|1|2|3|4|5|6|7|8|\n" * LONGEST,
    # Each short row is filled up with empty cells.
    "ragged_table": "|a" * 8 + "|\n" + "|-" * 8 + "|\n" + "x\n" * LONGEST,
    "brackets": "[" * LONGEST,
    "rolls": "[[1d6]] " * LONGEST,
}


def cases(server: Server) -> Cases:
    with attended(server, demo()) as table:
        note = table.do("write_note", title="Prices")[0]["note"]
        table.do("show_note", note=note, everyone=True)
        for token in (table.gm, *table.players, table.spectator):
            table.follow(token, "journal", note)
        for name, text in TEXTS.items():
            written = {"note": note, "title": name, "text": text[:LONGEST]}
            yield f"note_of_{name}", partial(table.do, "write_note", **written)
