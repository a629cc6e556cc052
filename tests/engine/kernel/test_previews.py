"""Whatever is offered costs and does what it showed, over seeded random play in each system."""

from collections import Counter
from itertools import takewhile
from random import Random

import pytest

from app.engine.dice.notation import span
from app.engine.dice.odds import odds
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, Seat
from app.engine.model.character import heroes, player_of, travellers
from app.engine.model.stat import stats_of
from app.engine.rules.travel.commands import ResumeTravel, Travel
from app.engine.rules.travel.previews import foretell
from tests.support.dungeon import Dungeon
from tests.support.random_play import march, next_command
from tests.support.stage import duel
from tests.support.table import GAMES, Table, of_type

every_system = pytest.mark.parametrize("system", GAMES)


def moments(system, seed, count=160):
    """The table after each command. The armed have something to choose between, and the party starves."""
    table, random = Table(system, "demo", seed), Random(seed)
    table.seat("Ann", travellers(table.world)[0].key)
    table.do("set_food", food=45)
    for _ in range(count):
        table.attempt(*next_command(table.view(), random))
        yield table


def offers(shown, above=None):
    """Every part of `actions` that has a command, over the weapon or ability that it belongs to."""
    if isinstance(shown, list):
        return [offer for part in shown for offer in offers(part, above)]
    if not isinstance(shown, dict):
        return []
    return [{**(above or {}), **shown}] if "command" in shown else offers(list(shown.values()), shown)


def as_read(roll, name):
    """The formula as it is explained, with a number for each part that has the field `name`."""
    parts = (f"({part['value']})" if name in part else part["text"] for part in roll["reading"])
    return "".join(parts).translate(str.maketrans("−×", "-*"))


def chance_of(roll):
    return pytest.approx(float(odds(as_read(roll, "reference")).get(1, 0)))


def require_as_shown(offer, events, actor):
    command = offer["command"]
    # In a quick fight, others' turns may follow.
    events = list(takewhile(lambda event: event["type"] != "turn", events))
    if command["type"] == "move":
        # Only someone hidden, and so met on the way, makes a walk shorter.
        steps = sum(event["steps"] for event in of_type(events, "moved"))
        assert steps == offer["steps"] or of_type(events, "revealed")
        return
    told = (*of_type(events, "ability_used"), *of_type(events, "attack"))
    if "ap" in offer:
        assert sum(event["ap"] for event in told if event["character"]["key"] == actor) == offer["ap"]
    rolled = of_type(events, "attack") or of_type(events, "check")
    check = offer.get("check") if command["type"].startswith("use_") else offer.get("blows", [offer])[0]
    if check and "roll" in rolled[0] and "needs" not in rolled[0]:
        assert rolled[0].get("band") or check.get("chance") in (None, chance_of(rolled[0]["roll"]))
    elif check:
        needs = "difficulty" if "difficulty" in check else "needs"
        assert check[needs] <= rolled[0]["needs"] <= (offer.get("hardest") or check)[needs]


@pytest.mark.slow
@every_system
def test_every_move_blow_and_ability_costs_and_does_what_it_showed(system):
    tried = Counter()
    for table in (table for seed in range(3) for table in moments(system, seed, 110)):
        view = table.view()
        if not view["actions"] or view["pending"]:
            continue
        actor = view["actions"]["actor"]
        owner = player_of(table.world, actor)
        seat = table.world.get(Seat, owner.key) if owner and table.view(owner)["actions"] else GM
        actions = table.view(seat)["actions"]
        walks = [
            {"command": {"type": "move", "actor": actor, "to": [x, y]}, "steps": steps, "why_not": None}
            for x, y, steps in actions["reach"][-2:]
        ]
        for offer in (*offers(actions), *walks):
            fork = table.fork()
            outcome = fork.attempt(seat.key, offer["command"])
            if offer["why_not"]:
                assert outcome[0] == offer["why_not"]["code"], offer
                continue
            assert isinstance(outcome, list), (offer, outcome)
            require_as_shown(offer, fork.log()[len(table.log()) :], actor)
            is_same_round = (fork.view()["fight"] or {}).get("round") == view["fight"]["round"]
            if "ap" in offer and is_same_round and not of_type(outcome, "revealed"):
                assert table.character(actor)["ap"] - fork.character(actor)["ap"] == offer["ap"], offer
            tried[offer["command"]["type"], seat.is_gm] += 1
    kinds = ("move", "attack", "use_ability")
    assert all(tried[kind, is_gm] for kind in kinds for is_gm in (True, False)), tried


def health(table):
    return {hero.key: hero.hp for hero in heroes(table.world)}


def march_to_the_end(table, command):
    """As a preview assumes: the weakest eat, and encounters are waved away. Returns where it had to stop."""
    stops, events = [], table.attempt("gm", command)
    while (view := table.view())["pending"] or view["party"]["route"]:
        if not view["pending"]:
            events += table.do("resume_travel")
            continue
        rolled_here = [it["type"] for it in events if it["type"] in ("marched", "encounter_roll")][-1]
        if rolled_here == "marched":
            stops.append(tuple(view["party"]["cell"]))
        options = view["pending"]["options"]
        events += table.answer(next(it for it in ("feed", "face", "dismiss") if it in options))
    return events, set(stops)


@pytest.mark.slow
@every_system
def test_every_march_goes_stops_rolls_and_starves_as_it_showed(system):
    seen, random = Counter(), Random(0)
    for table in (table for seed in range(3) for table in moments(system, seed, 100)):
        view = table.view()
        if view["fight"] or view["pending"] or not travellers(table.world):
            continue
        command = march(view, random)
        kind, fields = command["type"], {name: it for name, it in command.items() if name != "type"}
        fork = table.fork()
        try:
            shown = foretell(table.world, Travel(**fields) if kind == "travel" else ResumeTravel())
        except Refusal as refusal:
            assert fork.attempt("gm", command)[0] == refusal.code
            continue
        events, stops = march_to_the_end(fork, shown["command"])
        cells, rolled_on, odds = [], [], []
        for event in events:
            cells += map(tuple, event["cells"] if event["type"] == "marched" else ())
            if event["type"] == "encounter_roll":
                rolled_on.append(cells[-1])
                later = [it for it in shown["later_odds"] if it["from"] <= len(cells)]
                odds.append((event["faces"], [shown["odds"], *later][-1]["faces"]))
        assert cells == [step["cell"] for step in shown["cells"]]
        assert rolled_on == [step["cell"] for step in shown["cells"] if step["roll"]]
        assert stops == {step["cell"] for step in shown["cells"] if step["stop"]}
        assert all(list(used) == list(told) for used, told in odds)
        assert fork.view()["party"]["food"] == shown["food_left"]
        assert health(fork) == health(table) | {key: harm["hp"] for key, harm in shown["hurt"].items()}
        seen.update({kind: 1, "stops": len(stops), "hurt": len(shown["hurt"]), "rolls": len(odds)})
    assert all(seen[name] for name in ("travel", "resume_travel", "stops", "hurt", "rolls")), seen


@every_system
def test_every_rest_heals_and_starves_as_it_showed(system):
    changes = set()
    for number, table in enumerate(moments(system, 1)):
        if table.view()["pending"]:
            continue
        fork = table.fork()
        fork.do("set_food", food=number % 2 * 200)
        for hero in travellers(fork.world)[: number % 3]:
            fork.do("set_stat", character=hero.key, name="hp", value=1)
        camp, before = fork.section("camp"), health(fork)
        outcome = fork.attempt("gm", {"type": "rest"})
        if camp["why_not"]:
            assert outcome[0] == camp["why_not"]["code"]
            continue
        assert camp["will_ask"] == bool(fork.view()["pending"])
        if camp["will_ask"]:
            fork.answer("feed")
        assert health(fork) == before | {hero["key"]: hero["hp_after"] for hero in camp["campers"]}
        changes |= {(it["hp_after"] > it["hp"]) - (it["hp_after"] < it["hp"]) for it in camp["campers"]}
    assert changes == {-1, 0, 1}


def sums(told):
    """Each total that is explained by terms, with what those add up to."""
    if isinstance(told, list | tuple):
        return [found for part in told for found in sums(part)]
    if not isinstance(told, dict):
        return []
    found = sums(list(told.values()))
    if "defence" in told:
        found.append(("defence", told["needs"], sum(term["amount"] for term in told["defence"])))
    if "reading" in told and "total" in told:
        found.append(("formula", told["total"], span(as_read(told, "value"))[0]))
    if "terms" not in told:
        return found
    added = sum(term["amount"] for term in told["terms"])
    totals = {
        "ac": lambda: (told["ac"], added),
        "base": lambda: (told["needs"], told["base"] + added),
        "total": lambda: (told["total"], told["face"] + added),
        "damage": lambda: (told["damage"], max(0, added)),
    }
    # What is left is a chance, whose terms have no total until the die is cast.
    name = next((name for name in totals if name in told and (name == "base" or "chance" not in told)), None)
    assert name or "chance" in told, told
    return [*found, (name, *totals[name]())] if name else found


@every_system
def test_explained_terms_add_up_to_their_total(system):
    found = []
    for number, table in enumerate(moments(system, 2, 300)):
        if number % 20 == 0:
            for hero in travellers(table.world):
                for stat in {"ac", "armour", "luck"} & set(stats_of(table.world)):
                    effect = {"kind": "modifier", "stat": stat, "amount": "2"}
                    table.do("apply_effect", characters=[hero.key], effect=effect)
                found += sums(table.section("sheet", GM, hero.key))
        found += sums(table.view())
    found += sums(table.log())
    assert [(name, total) for name, total, added in found if total != added] == []
    own = {"d12": {"base", "damage"}, "d20": {"ac", "defence", "total"}}.get(system, set())
    assert {name for name, *_ in found} == {"formula", *own}


@every_system
def test_looking_uses_none_of_the_campaigns_dice_and_changes_nothing(system):
    for table in moments(system, 0, 40):
        before = table.random.getstate(), table.world.entities()
        assert table.view() and table.section("camp")
        assert (table.random.getstate(), table.world.entities()) == before


@every_system
def test_closing_in_round_a_wall_shows_the_whole_walk(system):
    table = Dungeon(system, walls=[["wall", [2, 0, 2, 2]]], size=(6, 4), start=(2, 2), equip=["sword"])
    for cell in ((1, 2), (1, 0)):
        table.walk(cell)
    table.foe("orc", (2, 0))
    table.do("start_fight", foes=["orc"])
    table.turn_to("ada")
    offer = table.view()["actions"]["close_in"]
    (moved,) = of_type(table.attempt("gm", offer["command"]), "moved")
    assert offer["steps"] == moved["steps"] > 1
    assert offer.get("ap") == (moved["steps"] if system == "d12" else None)


def test_someone_hidden_in_the_way_does_not_alter_a_players_preview():
    table = duel(distance=3)
    ann, (x, y) = table.seat("Ann", "ada"), table.view()["fight"]["cells"]["ada"]
    before = table.view(ann)["actions"]
    for down in (-1, 0, 1):
        table.add(f"ghost{down + 1}", side="foes", hidden=True)
        table.do("add_fighter", character=f"ghost{down + 1}", cell=[x + 1, y + down])
    assert table.view(ann)["actions"] == before
    assert before["close_in"]["steps"] == 3
    assert table.view()["actions"] != before
