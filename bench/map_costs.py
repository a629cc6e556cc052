"""Whether a job on a map costs what the job is, and not what the map is: a large one against a small one."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import median
from unittest.mock import patch

import psutil

from app.engine.geometry.grid import Grid
from app.engine.kernel.values import Json
from bench.campaigns import demo
from bench.client import Broken
from bench.large_maps import FOE, add_foe, go_to_a_new_map, lights, make_dungeon, pass_to_the_foe, wall_in
from bench.stalls import probe, say
from bench.stalls.stage import Attended, Cases, ProbedServer, attended
from tests.support.server import Server

DUNGEONS, WORLDS = (60, 200), (50, 500)
GRIDS: tuple[Grid, ...] = ("square", "hex_rows")
WALLS = 300
# The gaps of the party's room.
SHUT = [("wall", ends) for ends in ((20, 27, 20, 28), (25, 27, 25, 28), (22, 25, 23, 25), (22, 30, 23, 30))]
PLANS: dict[str, Callable[[int], Json]] = {
    "rooms": lambda side: {},
    "shut_in": lambda side: {"draw": SHUT},
    "dark": lambda side: {"dark": True, "lights": lights(side)},
}


class _Probe(probe.Probe):
    async def all_threads(self) -> float:
        return time.process_time() * 1000


def serve() -> None:
    with patch.object(probe, "Probe", _Probe):
        probe.main()


class _Server(ProbedServer):
    program = "from bench.map_costs import serve; serve()"

    def milliseconds(self, job: Callable[[], object]) -> float:
        """Of the processor's time, less that of asking the probe."""
        first, second = self.probe("all_threads"), self.probe("all_threads")
        job()
        return float(self.probe("all_threads") - second - (second - first))


def _draw(table: Attended, dungeon: str, number: int) -> None:
    """In the rooms around the fight. Each carries on one of the long walls, or stands across one."""
    x, y = 10 + number * 5 % 40, 15 + number // 8 * 5 % 25
    ends = (
        (x, y + 2, x, y + 2.2 + number / 1000) if number % 2 else (x, y + 1, x + 0.5 + number / 1000, y + 1)
    )
    table.do("edit_battle_map", battle_map=dungeon, draw=[("wall", ends)])


def _foes_turn(table: Attended) -> None:
    table.do("play_foes")
    table.view()
    table.get("field")


def _first_turn(table: Attended) -> None:
    table.do("start_fight", foes=["orc"])
    _foes_turn(table)


def _in_a_dungeon(plan: str, table: Attended, side: int, rounds: int) -> Cases:
    for _ in range(rounds // 3):
        if table.view()["fight"]:
            table.do("end_fight", outcome="flight")
        dungeon = make_dungeon(table, side)
        table.do("edit_battle_map", battle_map=dungeon, **PLANS[plan](side))
        table.do("open_battle_map", battle_map=dungeon)
        add_foe(table)
        yield f"{plan}_first_turn", partial(_first_turn, table)
    table.follow(table.gm, "battle_map", dungeon)
    for number in range(rounds):
        pass_to_the_foe(table)
        table.do("place_fighter", character="orc", cell=FOE)
        yield f"{plan}_wall", partial(_draw, table, dungeon, number)
        yield f"{plan}_next_turn", partial(_foes_turn, table)


def _no_way(table: Attended, plan: object) -> None:
    if '"cells":[]' not in table.post("route-preview", json=plan):
        raise Broken("a way was found through a wall")


def _on_the_road(table: Attended, side: int, rounds: int) -> Cases:
    for grid, shut_in in product(GRIDS, ("goal", "party")):
        world_map, (x, y) = go_to_a_new_map(table, side, grid)
        wall_in(table, world_map, grid, (x + 3, y) if shut_in == "goal" else (x, y))
        for _, way in product(range(rounds), ("shortest", "cheapest")):
            plan = {"waypoints": [(x + 3, y)], "stops": [(x + 3, y)], "cheapest": way == "cheapest"}
            yield f"{way}_{grid}_{shut_in}_walled_in", partial(_no_way, table, plan)


def _compare(
    server: _Server, play: Callable[[Attended, int, int], Cases], sides: tuple[int, int], rounds: int
) -> Iterator[tuple[str, float]]:
    """The two sizes take turns, job by job."""
    spent: dict[str, list[list[float]]] = defaultdict(list)
    with ExitStack() as stack:
        plays = [play(stack.enter_context(attended(server, demo())), side, rounds) for side in sides]
        for jobs in zip(*plays, strict=True):
            spent[jobs[0][0]].append([server.milliseconds(job) for _, job in jobs])
    for name, pairs in spent.items():
        small, large = map(median, zip(*pairs, strict=True))
        say(f"{name:40}{small:8.1f} ms at {sides[0]}, and{large:8.1f} at {sides[1]}")
        yield name, round(large / small, 2)


def _megabytes_after_walls(server: _Server, walls: int) -> float:
    """The most that the server holds while they are drawn on the map that the party is on."""
    with attended(server, demo()) as table:
        dungeon, process, most = make_dungeon(table, DUNGEONS[1]), psutil.Process(server.process.pid), 0
        table.do("open_battle_map", battle_map=dungeon)
        table.follow(table.gm, "battle_map", dungeon)
        for number in range(walls):
            _draw(table, dungeon, number)
            most = max(most, process.memory_info().rss)
    return round(most / 2**20, 1)


def measure(plain: Server, quick: bool) -> dict[str, float]:
    rounds = 9 if quick else 21
    with _Server(plain.data.with_name("probed"), env=plain.env) as server:
        megabytes = _megabytes_after_walls(server, WALLS // 10 if quick else WALLS)
        figures = {
            f"map_{name}_ratio": ratio
            for plan in PLANS
            for name, ratio in _compare(server, partial(_in_a_dungeon, plan), DUNGEONS, rounds)
        }
        routes = dict(_compare(server, _on_the_road, WORLDS, rounds))
    return {**figures, "map_walled_in_route_ratio": max(routes.values()), "map_walls_mb": megabytes}
