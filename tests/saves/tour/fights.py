"""A duel with what each system has of its own, and the fight that the saves stop in."""

from tests.saves.tour.stage import HERO

FOE = "brute"


def play(table):
    if table.system == "custom":
        table.do("set_rule", name="steps", value="1d4 + 2")
    _begin(table, FOE, distance=2)
    _manoeuvres(table)
    {"d12": _d12, "d20": _d20, "custom": _custom}[table.system](table)
    table.give_turn(FOE)
    table.do("play_foes")
    table.agree()
    table.give_turn(HERO)
    table.do("play_turn", actor=HERO)
    table.agree()
    table.do("finish_off", character=FOE)


def stop_in_the_middle(table):
    """In a system that has reactions, the player is being asked for one."""
    table.do("edit_campaign", name="Вечная мерзлота")
    _begin(table, "frozen-orc", distance=0)
    table.give_turn("frozen-orc")
    table.do("attack", actor="frozen-orc", target=HERO)


def _begin(table, foe, distance):
    table.add(foe, side="foes", equip=["sword"], max_hp=500)
    table.do("start_fight", foes=[foe], distance=distance)


def _manoeuvres(table):
    table.give_turn(HERO)
    table.do("move", by=table.player, actor=HERO, toward=FOE, steps=2)
    rat = table.make("fighter", "add_fighter", monster="rat")
    table.do("remove_fighter", character=rat, fled=True)
    for amount in (1, -1):
        table.affect(FOE, "ap_loss", amount=str(amount))
    effects = [
        {"kind": "push"},
        {"kind": "pull"},
        {"kind": "damage_each_round", "amount": "1d4 + @traveller", "rounds": 2},
        {"kind": "summon", "monster": "rat", "on": "user"},
    ]
    table.write("card", "rattle", type="ability", range=5, uses=3, recharge="1", effects=effects)
    table.do("teach_ability", character=HERO, ability="rattle")
    table.give_turn(HERO)
    rat = table.make("fighter", "use_ability", by=table.player, actor=HERO, ability="rattle", target=FOE)
    table.do("remove_fighter", character=rat)


def _d12(table):
    # A blow at several foes leaves the rest of them, and its toll, waiting behind the first dodge.
    table.add("lackey", side="foes")
    table.do("add_fighter", character="lackey")
    table.write("card", "sweep", type="ability", target="foes", range=20, check="melee", damage="1")
    table.do("teach_ability", character=HERO, ability="sweep")
    table.do("use_ability", actor=HERO, ability="sweep")
    table.agree()
    table.do("remove_fighter", character="lackey")
    table.give_turn(FOE)
    table.do("set_ap", character=HERO, ap=9)
    table.do("attack", actor=FOE, target=HERO)
    for option in ("take", "block"):
        table.answer(option, by=table.player)
    table.do("set_ap", character=FOE, ap=9)
    table.affect(HERO, "madness", amount="10")
    with table.unlucky():
        table.affect(HERO, "madness", amount="10")
    table.give_turn(HERO)
    table.do("hand_back", character=HERO)


def _d20(table):
    table.do("set_aim", character=FOE, aim="motionless")
    table.do("set_stance", by=table.player, actor=HERO, stance="block")
    table.give_turn(FOE)
    table.do("attack", actor=FOE, target=HERO, dice=[5])


def _custom(table):
    for actor in (FOE, HERO):
        table.give_turn(actor)
    table.do("attack", by=table.player, actor=HERO, target=FOE)
