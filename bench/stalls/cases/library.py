"""Editing the library, and taking tables, cards and packs into it."""

import json
from functools import partial

from app.engine.kernel.values import Json
from app.engine.rules.library.commands import MOST_AT_ONCE
from app.engine.rules.packs.commands import MOST_IN_A_PACK
from app.importers.limits import MOST_CARDS, MOST_ROWS_IN_ALL, MOST_TABLES
from bench.campaigns import demo
from bench.stalls.crowded import crowded
from bench.stalls.stage import Attended, Cases, attended
from tests.support.server import Server


def _cards(count: int) -> list[Json]:
    return [{"kind": "card", "fields": {"name": f"Trinket {n}", "type": "goods"}} for n in range(count)]


def _saving(table: Attended) -> Cases:
    yield "save_200_cards", partial(table.do, "save_to_library", things=_cards(200))
    yield "save_1800_cards", partial(table.do, "save_to_library", things=_cards(1800))
    yield "undo_1800_cards", partial(table.do, "revert", seq=table.view()["seq"])
    yield "redo_1800_cards", partial(table.do, "revert", seq=table.view()["seq"])


def _draft(table: Attended, kind: str, key: str, draft: Json, *, typing: bool) -> None:
    table.post("library/draft", json={"kind": kind, "key": key, "draft": draft, "typing": typing})


def _editing(table: Attended) -> Cases:
    world = crowded()
    for kind, key in (
        ("vendor", "town_market"),
        ("vendor", "bazaar"),
        ("table", "long"),
        ("monster", "wolf"),
    ):
        draft = world.by_key(kind)[key].model_dump(mode="json", exclude={"key"})
        yield f"form_of_{key}", partial(_draft, table, kind, key, draft, typing=False)
        yield f"keystroke_in_{key}", partial(_draft, table, kind, key, draft, typing=True)
    blades = [{"kind": "card", "key": f"blade{n}"} for n in range(MOST_AT_ONCE)]
    for name, things in {
        "one_card": [{**blades[0], "fields": {"price": 1}}],
        "2000_cards": [{**blade, "fields": {"price": 2, "hands": 2}} for blade in blades],
        "a_stat": [{"kind": "stat", "key": "stat50", "fields": {"rollable": False}}],
    }.items():
        yield f"change_{name}", partial(table.do, "save_to_library", things=things)
    yield "copy_2000_cards", partial(table.do, "copy_in_library", things=blades)
    yield "retire_2000_cards", partial(table.do, "delete_from_library", things=blades)


def _roads(rows: int) -> str:
    lines = "".join(f"| {n + 1} | {n + 1} wolves come out of the fog |\n" for n in range(rows))
    return "".join(f"## Road {n}\n\n| d{rows} | Encounter |\n|-|-|\n{lines}\n" for n in range(MOST_TABLES))


def _import(table: Attended, name: str, file: str, text: str) -> Cases:
    yield f"preview_{name}", partial(table.post, "imports/preview", params={"name": file}, content=text)
    read = table.upload("imports/preview", text, name=file).json()
    things = json.dumps({"things": [item["thing"] for item in (*read["tables"], *read["cards"])]})
    yield f"import_{name}", partial(table.post, "imports/save", content=things)


def _importing(table: Attended) -> Cases:
    cards = "name,type,price\n" + "".join(f"Pebble {n},goods,{n}\n" for n in range(MOST_CARDS))
    yield from _import(table, "2000_cards", "cards.csv", cards)
    yield from _import(table, "500_tables", "roads.md", _roads(MOST_ROWS_IN_ALL // MOST_TABLES))
    pack = "".join(f'[card.gem{n}]\nname = "Gem {n}"\ntype = "goods"\n' for n in range(MOST_IN_A_PACK))
    yield "preview_a_pack", partial(table.post, "imports/rules/preview", content=pack)
    yield "import_a_pack", partial(table.post, "imports/rules", content=pack)
    yield "undo_a_pack", partial(table.do, "revert", seq=table.view()["seq"])


def cases(server: Server) -> Cases:
    for world, area in ((demo, _saving), (crowded, _editing), (demo, _importing)):
        with attended(server, world()) as table:
            table.follow(table.gm, "library")
            yield from area(table)
