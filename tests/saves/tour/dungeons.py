"""The battle map's editor, and exploring a dark cellar."""

from app.engine.model.fight import Fight
from tests.saves.tour.maps import backdrop
from tests.saves.tour.stage import HERO

DOOR = [4, 0, 4, 1]


def play(table):
    spare = table.make("field", "create_battle_map", name="Чулан", width=5, height=5)
    table.do("delete_battle_map", battle_map=spare)
    cellar = _build(table)
    table.do("open_battle_map", battle_map=cellar)
    table.do("place_fighter", character=HERO, cell=[1, 1])
    table.do("deal_item", to=HERO, card="torch")
    table.do("set_light", actor=HERO, card="torch")
    _search(table)
    _traps(table)
    rat = table.make("figure", "add_fighter", monster="rat", cell=[3, 3])
    table.do("remove_fighter", character=rat)
    _ambush(table)
    _door(table)
    table.do("place_fighter", character=HERO, cell=[1, 1])
    table.do("take_stairs", actor=HERO, thing="stairs-1-0")
    table.do("leave_battle_map")


def _build(table):
    walls = [["wall", [4, 1, 4, 8]], ["door", DOOR]]
    cellar = table.make("field", "create_battle_map", name="Погреб", width=10, height=8, walls=walls)
    table.do("resize_battle_map", battle_map=cellar, width=12, height=8)
    fixtures = {
        "trap": {
            "cell": [0, 1],
            "name": "Яма",
            "effects": [{"kind": "damage", "amount": 1}],
            "repeats": True,
        },
        "chest": {"cell": [2, 1], "locked": True, "money": "1d6"},
        "room": {"cell": [0, 0], "to": [3, 7], "text": "Пахнет репой."},
        "pin": {"cell": [3, 3], "text": "Здесь был Пип."},
        "stairs": {"cell": [1, 0], "battle_map": cellar},
        "light": {"cell": [7, 0]},
    }
    table.do(
        "edit_battle_map",
        battle_map=cellar,
        backdrop=backdrop(table),
        dark=True,
        starts={"party": [1, 6]},
        posts=[{"monster": "rat", "cell": [8, 0]}],
        doors=[{"door": DOOR, "secret": True}],
        place=[fixtures, *({"trap": {"cell": [x, 3], "look": "trigger", "table": "ford"}} for x in (0, 1))],
    )
    return cellar


def _search(table):
    table.do("search", actor=HERO)
    table.do("try_to_open", actor=HERO, thing="chest-2-1")
    with table.unlucky():
        table.do("try_to_open", actor=HERO, thing="chest-2-1", way="force")
    table.do("try_to_open", actor=HERO, thing="chest-2-1", way="pick")


def _traps(table):
    table.do("set_fixture", thing="trap-0-1", found=False)
    with table.unlucky():
        table.do("search", actor=HERO)
        table.do("set_fixture", thing="trap-0-1", found=True)
        table.do("disarm", actor=HERO, thing="trap-0-1")
    table.do("disarm", actor=HERO, thing="trap-0-1")
    table.do("move", by=table.player, actor=HERO, to=[2, 3])


def _ambush(table):
    """Pushed over two traps: the second, and the rest of the foe's turn, wait behind the first's table."""
    effects = [{"kind": "damage", "amount": "50"}, {"kind": "push"}, {"kind": "push"}]
    table.write("card", "shove", type="ability", uses=1, effects=effects)
    table.write("monster", "bouncer", abilities=["shove"])
    bouncer = table.make("figure", "add_fighter", monster="bouncer", cell=[3, 3])
    if not table.world.find(Fight):
        table.do("start_fight", foes=[bouncer])
    table.give_turn(bouncer)
    table.do("play_turn", actor=bouncer)
    for _ in range(2):
        table.answer("dismiss")
    table.agree()
    table.do("end_fight", outcome="talk")


def _door(table):
    table.do("place_fighter", character=HERO, cell=[3, 0])
    for is_open in (True, False):
        table.do("set_door", door=DOOR, open=is_open)
