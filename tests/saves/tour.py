"""The features that random play does not come to, because each needs something prepared."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from app.engine.model.battle_map import BattleMap
from app.engine.model.fight import Figure
from app.engine.model.party import Party
from app.engine.model.ruling import Ruling
from tests.support.pictures import picture
from tests.support.sounds import mp3


def tour(table, assets):
    table.do("add_character", key="smith", name="Кузнец", equip=["sword"])
    _seats(table)
    _group_check(table)
    _town(table)
    _crafts(table)
    _world_map(table, assets)
    _outdoors(table)
    _battle_map(table)
    _own_rules(table)
    _improvising(table)
    _atmosphere(table, assets)
    _history(table)


def _write(table, kind, key, **fields):
    table.do(
        "save_to_library", things=[{"kind": kind, "key": key, "fields": {"name": key.title(), **fields}}]
    )


def _seats(table):
    seat = table.seat("Гость")
    table.do("take_character", by=seat, character="smith")
    table.do("say", by=seat, text="Тсс", to="gm")
    x, y = table.world.get(Party).cell
    table.do("suggest_route", by=seat, to=[x + 1, y])


def _group_check(table):
    row = {"low": 1, "high": 1, "check": {"skill": "traveller", "who": "everyone", "success": {"food": 5}}}
    _write(table, "table", "ford", die="1", rows=[row])
    table.do("start_encounter", table="ford")
    for _ in range(20):
        if asked := table.view()["pending"]:
            table.answer(asked["options"][0])


def _town(table):
    _write(table, "card", "pebble", type="gem", price=5)
    _write(table, "vendor", "pedlar", stock=[{"card": "pebble", "count": 3}], food_price=1)
    table.do("open_vendor", vendor="pedlar")
    for purse in ("smith", None):
        table.do("deal_coins", to=purse, coins={"gold": 5})
    deal = {"actor": "smith", "vendor": "pedlar"}
    table.do("buy", **deal, card="pebble", count=3)
    table.do("sell", **deal, card="pebble")
    table.do("buy_food", **deal, food=5)
    table.do("change_coins", **deal, split="gold")
    table.do("set_prices", vendor="pedlar", percent=80)
    table.do("close_vendor", vendor="pedlar")
    table.do("drop_item", actor="smith", card="pebble")
    table.do("give_coins", actor="smith", coins={"copper": 1})
    table.do("share_coins")


def _improvising(table):
    table.do("add_character", key="marta", name="Марта", side="neutral", home="copperford")
    table.do("say", text="/me кивает", character="marta")
    table.do("attempt", actor="smith", text="Подкупить", target="marta")
    made = table.do(
        "rule_on", decision=table.view()["pending"]["id"], effects=[{"kind": "healing", "amount": 1}]
    )
    ruling = next(event["ruling"] for event in made if event["type"] == "ruling_made")
    _write(table, "ruling", ruling.pop("key"), **{**ruling, "target": "self"})
    table.do("use_ruling", actor="smith", ruling=table.world.all(Ruling)[0].key)
    _write(table, "table", "camp", die="1", rows=[{"low": 1, "high": 1, "foes": [{"monster": "wolf"}]}])
    table.do("start_encounter", table="camp")
    table.do("talk_first", decision=table.view()["pending"]["id"])
    table.do("end_parley")
    table.do("draw", on="world", kind="text", points=[[2, 2]], text="Клад", shared=False)
    table.do("share_drawings", drawings=list(table.view()["drawings"]))


def _crafts(table):
    table.do("deal_item", to="smith", card="raw_meat")
    table.do("cook", actor="smith", card="raw_meat")
    if "forge" in table.world.system.registry.commands:
        for card in ("iron", "bloodmoss", "sea_salt"):
            table.do("deal_item", to="smith", card=card)
        table.do("set_stat", character="smith", name="alchemy", value=2)
        table.do("forge", actor="smith", card="sword", material="iron", dice=[12])
        table.do("brew", actor="smith", components=["bloodmoss", "sea_salt"])


def _world_map(table, assets):
    here, size = table.world.get(Party).map, (600, 400)
    key = assets.pyramids.begin(size)
    assets.pyramids.cut(key, Image.new("RGB", size, "tan"))
    table.do("edit_map", map=here, backdrop={"picture": key, "width": 600, "height": 400, "scale": [20, 20]})
    table.do("paint_map", map=here, fog=[{"cell": [0, 0], "letters": "110"}])


def _outdoors(table):
    party = table.world.get(Party)
    _write(table, "table", "skies", die="1", rows=[{"low": 1, "high": 1, "text": "Морось"}])
    for region in "ul":
        table.do("set_region_table", map=party.map, region=region, encounter="weather", table="skies")
    table.do("set_weather")
    table.do("set_rule", name="terrain_food", value={"f": 150, "road": 80})
    table.do(
        "save_place", map=party.map, place="glade", cell=party.cell, name="Поляна", style="area", hidden=True
    )
    table.do("new_day")
    table.do("search_cell")
    table.do("set_place_found", place="glade", found=False)
    table.do("forage")
    while asked := table.view()["pending"]:
        table.answer(asked["options"][0])
    table.do("set_place_found", place="glade", found=True)


def _battle_map(table):
    door = [4, 0, 4, 1]
    table.do(
        "create_battle_map", name="Погреб", width=8, height=6, walls=[["wall", [4, 1, 4, 6]], ["door", door]]
    )
    cellar = next(field.key for field in table.world.all(BattleMap) if field.name == "Погреб")
    posts = [{"monster": min(table.world.by_key("monster")), "cell": [7, 5]}]
    table.do("edit_battle_map", battle_map=cellar, starts={"party": [1, 1]}, posts=posts)
    table.do("open_battle_map", battle_map=cellar)
    table.do("set_door", door=door, open=True)
    _dungeon(table, cellar, door)
    table.do("leave_battle_map")


def _dungeon(table, cellar, door):
    fixtures = {
        "trap": {"cell": [0, 1], "name": "Яма", "effects": [{"kind": "damage", "amount": 0}]},
        "chest": {"cell": [2, 1], "locked": True, "money": "1d6"},
        "room": {"cell": [0, 0], "to": [3, 5], "text": "Пахнет репой."},
        "pin": {"cell": [3, 3], "text": "Здесь был Пип."},
        "stairs": {"cell": [1, 0], "battle_map": cellar},
        "light": {"cell": [1, 2]},
    }
    hero = next(figure.key for figure in table.world.all(Figure) if figure.cell == (1, 1))
    table.do(
        "edit_battle_map",
        battle_map=cellar,
        dark=True,
        doors=[{"door": door, "secret": True}],
        place=[fixtures],
    )
    table.do("deal_item", to=hero, card="torch")
    table.do("set_light", actor=hero, card="torch")
    table.do("search", actor=hero)
    table.do("set_fixture", thing="trap-0-1", found=True)
    table.do("disarm", actor=hero, thing="trap-0-1")
    table.do("try_to_open", actor=hero, thing="chest-2-1")
    table.do("try_to_open", actor=hero, thing="chest-2-1", way="pick")
    table.do("set_door", door=door, open=True)
    table.do("take_stairs", actor=hero, thing="stairs-1-0")


def _own_rules(table):
    _write(table, "stat", "nerve", group="pool", formula="3 + @traveller")
    _write(table, "talent", "stubborn", bonuses={"traveller": 1})
    _write(table, "rule", "oaths", text="Клятву дают один раз.")
    marked = {"kind": "condition", "name": "Меченый", "modifiers": {"traveller": -1}}
    _write(table, "trigger", "omen", when="rest", once="day", effects=[marked])
    table.do("apply_effect", characters=["smith"], effect={"kind": "spend", "pool": "nerve", "amount": "1"})
    table.do("apply_effect", characters=["smith"], effect=marked)


def _atmosphere(table, assets):
    with TemporaryDirectory() as folder:
        (source := Path(folder, "sound")).write_bytes(mp3())
        file = assets.add_sound(source)[0].stem
    spare, rain = (table.do("add_sound", name=name, file=file)[0]["sound"] for name in ("Лишний", "Дождь"))
    table.do("edit_sound", sound=rain, volume=60)
    for command, sound in (("attach_sound", spare), ("detach_sound", spare), ("attach_sound", rain)):
        table.do(command, sound=sound, scene="fight")
    table.do("delete_sound", sound=spare)
    table.do("play_sound", sound=rain)
    table.do("play_attached", channel="music")
    table.do("stop_sound", channel="music")
    shown = assets.add_picture(picture(), 24)
    for _ in range(2):
        table.do("add_slide", name="Врата", picture=shown)
    table.do("delete_slide", slide=table.view()["slides"][0]["key"])
    table.do("show_picture", picture=shown)
    table.do("hide_picture")
    table.do("show_picture", picture=shown, caption="Врата открыты")
    table.do("write_note", title="Связи", text="[[Кузнец|Он]] бросает [[1d6]]")


def _history(table):
    thing = {"kind": "monster", "key": "imp"}
    table.do("import_to_library", things=[{**thing, "fields": {"name": "Бес"}}])
    table.do("delete_from_library", things=[thing])
    for _ in ("back", "gone again"):
        table.do("revert", seq=table.world.seq)
    seat = table.seat("Прохожий")
    table.do("remove_seat", seat=seat.key)
    table.do("restore_seat", seat=seat.key)
