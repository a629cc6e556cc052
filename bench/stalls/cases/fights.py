"""The largest fight, the fullest table and the fullest packs. Of many turns, the worst counts."""

from functools import partial

from app.engine.rules.combat.lineup import MOST_FIGHTERS
from app.play.founding import found_world
from app.systems import SYSTEMS
from bench.campaigns import demo
from bench.fight import HEALTH, SIDE, next_command, start_fight
from bench.stalls.crowded import crowded
from bench.stalls.stage import Attended, Cases, attended
from tests.support.campaign import key_of
from tests.support.server import Server

CROWD = 30
TURNS = 20


def _play_turns(table: Attended) -> None:
    for _ in range(TURNS):
        view = table.view()
        turn = (
            next_command(view)
            if view["pending"]
            else {"type": "play_turn", "actor": view["actions"]["actor"]}
        )
        table.post("commands", json=turn)


def cases(server: Server) -> Cases:
    with attended(server, found_world(SYSTEMS["d20"], "demo")) as table:
        heroes = [key for key, it in table.view()["characters"].items() if it["side"] == "party"]
        foes = [f"bandit{n}" for n in range(MOST_FIGHTERS - SIDE)]
        for key in heroes:
            for name in ("max_hp", "hp"):
                table.do("set_stat", character=key, name=name, value=HEALTH)
        for key in (*(f"guard{n}" for n in range(SIDE - len(heroes))), *foes):
            table.add(key, side="foes" if key in foes else "party", max_hp=HEALTH)
        yield "d20_start_6_against_54", partial(table.do, "start_fight", foes=foes, distance=4)
        yield "d20_turn_6_against_54", partial(_play_turns, table)
        yield "d20_play_54_foes", partial(table.do, "play_foes")
    with attended(server, demo(), players=CROWD) as table:
        for n, token in enumerate(table.players[4:]):
            table.add(f"hero{n}", equip=["sword"])
            table.do("assign_character", character=f"hero{n}", seat=key_of(token))
        start_fight(table)
        yield "turn_with_30_players", partial(_play_turns, table)
    with attended(server, crowded(people=0)) as table:
        start_fight(table)
        yield "turn_with_full_packs", partial(_play_turns, table)
        yield "rule_in_a_fight", partial(table.do, "set_rule", name="food_per_cell", value=2)
        yield "end_a_fight", partial(table.do, "end_fight", outcome="talk")
        replay = table.get("replays")["replays"][0]["key"]
        yield "replay", partial(table.open, f"replays/{replay}/")
