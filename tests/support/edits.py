"""A seeded bot for what the GM and the players write, as `random_play` is for what they play."""

from tests.support.stage import saving


def _cell(random, side=12):
    return [random.randrange(side), random.randrange(side)]


def _key(table, kind, random):
    """Often the newest, so that edits meet each other."""
    keys = list(table.world.by_key(kind)) or ["none"]
    return random.choice(keys[-2:] if random.random() < 0.6 else keys)


def _named(table, kind, random):
    return [{"kind": kind, "key": _key(table, kind, random)}]


def next_edit(table, random):
    """The key of the seat that sends it, and the command. It need not be legal."""
    word, cell = f"W{table.world.seq}", _cell(random)

    def key(kind):
        return _key(table, kind, random)

    x, y = _cell(random, 7)
    wall = [random.choice(["wall", "door"]), [x, y, x + 1, y]]
    row = {"low": 1, "high": 12, "text": word, "foes": [{"monster": key("monster")}]}
    line = [{"kind": "road", "cells": [cell, [cell[0] + 1, cell[1]]]}]
    by_the_gm = [
        {"type": "create_map", "name": word, "width": 14, "height": 14},
        {
            "type": "edit_map",
            "map": key("map"),
            **random.choice([{"name": word}, {"width": random.choice([13, 40])}]),
        },
        {"type": "delete_map", "map": key("map")},
        {"type": "place_party", "map": key("map"), "cell": cell},
        {"type": "paint_map", "map": key("map"), "terrain": [{"cell": cell, "letters": random.choice("fn")}]},
        {"type": "paint_map", "map": key("map"), "fog": [{"cell": cell, "letters": random.choice("01")}]},
        {"type": random.choice(["draw_lines", "erase_lines"]), "map": key("map"), "lines": line},
        {"type": "save_place", "map": key("map"), "cell": cell, "name": word, "encounter": key("table")},
        {"type": "delete_place", "place": key("place")},
        {"type": "save_region", "map": key("map"), "name": word, "interval": 3},
        {"type": "delete_region", "map": key("map"), "region": random.choice("aul")},
        {"type": "create_battle_map", "name": word, "width": 9, "height": 9},
        {"type": "edit_battle_map", "battle_map": key("field"), "draw": [wall]},
        {
            "type": "edit_battle_map",
            "battle_map": key("field"),
            "posts": [{"monster": key("monster"), "cell": [x, y]}],
        },
        {
            "type": "resize_battle_map",
            "battle_map": key("field"),
            "width": random.choice([8, 12]),
            "height": 9,
        },
        {"type": random.choice(["open_battle_map", "delete_battle_map"]), "battle_map": key("field")},
        {"type": "leave_battle_map"},
        saving("card", None, type="weapon", name=word, hands=1),
        saving(
            "card", key("card"), **random.choice([{"hands": 2}, {"price": 7}, {"bonuses": {"max_hp": 5}}])
        ),
        {"type": "deal_item", "to": key("character"), "card": key("card")},
        {"type": "equip", "actor": key("character"), "card": key("card")},
        saving("monster", None, name=word, equip=[key("card")]),
        saving("table", random.choice([None, key("table")]), name=word, rows=[row]),
        saving("vendor", None, name=word, stock=[{"card": key("card")}]),
        {"type": "open_vendor", "vendor": key("vendor")},
        {
            "type": "delete_from_library",
            "things": _named(table, random.choice(["card", "monster", "table", "vendor"]), random),
        },
        {"type": "copy_in_library", "things": _named(table, "monster", random)},
        {"type": "write_quest", "quest": random.choice([None, key("quest")]), "name": word},
        {"type": "set_quest_status", "quest": key("quest"), "status": random.choice(["open", "done"])},
        {"type": "delete_quest", "quest": key("quest")},
        {"type": "set_rule", "name": "hp_base", "value": random.randint(1, 30)},
        {"type": "create_hero", "name": word},
        {"type": "remove_character", "character": key("character")},
        {"type": "edit_profile", "character": key("character"), "notes": word},
        {"type": "assign_character", "character": key("character"), "seat": key("seat")},
        {"type": "remove_seat", "seat": key("seat")},
        {"type": "restore_seat", "seat": key("former_seat")},
        {"type": "set_holding", "on": random.random() < 0.5},
    ]
    if random.random() < 0.9:
        return "gm", random.choice(by_the_gm)
    by_anyone = [
        {"type": "write_note", "note": random.choice([None, key("note")]), "title": word},
        {"type": "show_note", "note": key("note"), "everyone": True},
        {"type": "delete_note", "note": key("note")},
    ]
    return random.choice(["gm", *table.world.by_key("seat")]), random.choice(by_anyone)
