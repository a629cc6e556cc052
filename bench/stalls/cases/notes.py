"""Notes and their Markdown."""

from bench.campaigns import demo
from bench.stalls.stage import Cases, attended
from tests.support.server import Server

LONGEST = 20_000
TABLE = ("|a|b|c|d|e|f|g|h|\n" + "|-" * 8 + "|\n" + "|1|2|3|4|5|6|7|8|\n" * 2000)[:LONGEST]


def cases(server: Server) -> Cases:
    with attended(server, demo()) as table:
        note = table.do("write_note", title="Prices", text=TABLE)[0]["note"]
        yield "read_a_markdown_table", lambda: table.open("journal", note)
