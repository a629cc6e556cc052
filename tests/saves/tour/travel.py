"""Marches, hunger, encounters, weather and hidden places, eastward along the top of the tour's own map."""

from app.engine.kernel.seats import GM
from app.engine.model.character import travellers
from app.engine.model.party import Party
from tests.saves.tour.stage import HERO
from tests.support.stage import east


def play(table):
    _march(table)
    _hunger(table)
    _encounters(table)
    _weather(table)
    _hidden_places(table)
    # The hero goes on alone, so that every foe comes at the same one.
    for hero in travellers(table.world):
        if hero.key != HERO:
            table.do("set_presence", character=hero.key, absent=True)


def _set_table(table, use, key):
    table.do("set_region_table", map=table.world.get(Party).map, region="u", encounter=use, table=key)


def _march(table):
    for by in (table.player, GM):
        table.do("suggest_route", by=table.player, to=[2, 0])
        table.do("drop_suggestion", seat=table.player.key, by=by)
    table.do("set_presence", character="pip", companion=True)
    table.do("set_rule", name="upper_interval", value=20)
    table.do("set_fed", by=table.player, character=HERO, fed=False)
    table.do("travel", path=east(table, 2), unfed=[HERO])
    table.do("rest")
    table.do("set_fed", by=table.player, character=HERO, fed=True)


def _hunger(table):
    table.do("set_food", food=7)
    table.do("travel", path=east(table, 2))
    table.answer("feed", fed=[HERO], keep=True)
    table.do("drop_policy")
    table.do("drop_route")
    table.do("set_food", food=7)
    table.do("rest")
    table.answer("feed", fed=[HERO])
    table.do("set_food", food=0)
    table.do("set_rule", name="hunger_percent", value=100)
    table.do("rest")
    for _ in ("the deaths", "the rule"):
        table.do("undo")
    table.do("set_food", food=500)


def _encounters(table):
    check = {"skill": "traveller", "who": "everyone", "harder": -5, "success": {"food": 5, "money": "1d6"}}
    table.write_table("ford", text="Брод глубиной 1d4 локтя.", items=[{"card": "rope"}], check=check)
    _set_table(table, "special", "ford")
    table.do("set_counter", cells_since_roll=19)
    table.do("travel", path=east(table, 2))
    table.answer("avoid")
    table.do("set_counter", cells_since_roll=19)
    table.do("resume_travel")
    table.answer("face", by=table.player)
    table.do("pick_row", decision=table.decision, row=0)
    table.agree()
    table.do("start_encounter", table="ford")
    table.answer("dismiss")
    table.write("monster", "ghost")
    table.write_table("haunt", foes=[{"monster": "ghost"}])
    table.do("start_encounter", table="haunt")
    table.do(
        "delete_from_library", things=[{"kind": "table", "key": "haunt"}, {"kind": "monster", "key": "ghost"}]
    )
    table.agree()


def _weather(table):
    damp = {"kind": "modifier", "stat": "traveller", "amount": -1}
    # With a check, so that the rest of the cell waits behind it.
    table.write_table("skies", text="Морось", effects=[damp], check={"skill": "traveller"})
    _set_table(table, "weather", "skies")
    table.do("travel", path=east(table, 1))
    table.agree()
    table.do("new_day")
    table.agree()
    table.write("table", "skies", die="2")
    table.do("set_weather")


def _hidden_places(table):
    party = table.world.get(Party)
    glade = {"name": "Поляна", "style": "area", "hidden": True, "search_only": True}
    table.do("save_place", map=party.map, place="glade", cell=party.cell, **glade)
    with table.unlucky():
        table.do("search_cell")
    for found in (True, False):
        table.do("set_place_found", place="glade", found=found)
    table.do("forage")
    table.agree()
