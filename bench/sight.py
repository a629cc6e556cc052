"""What darkness adds to a sight update: the same walk on the same 200 by 200 map, dark and lit."""

from functools import partial
from itertools import product
from random import Random
from statistics import mean

from app.engine.geometry.cells import Cell
from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from app.play.founding import found_world
from app.systems import SYSTEMS
from bench.large_maps import lights, rooms
from bench.maps import milliseconds
from tests.support.server import Server

SIDE, ROW = 200, 102


# From anywhere in the hall, nearly all the lights are in sight.
PLANS = {
    "rooms": list(rooms(SIDE)),
    "hall": [("wall", (x, y, x + 1, y)) for x, y in product(range(15, SIDE, 40), repeat=2)],
}


def _do(world: World, command: Json) -> None:
    advance(world, decide(world, GM, world.system.registry.command(command), Random(0)))


def _explored(plan: str, *, dark: bool) -> World:
    world = found_world(SYSTEMS["d12"], "demo")
    _do(
        world,
        {"type": "create_battle_map", "name": plan, "width": SIDE, "height": SIDE, "walls": PLANS[plan]},
    )
    edit = {
        "battle_map": f"b{world.seq}",
        "dark": dark,
        "lights": lights(SIDE),
        "starts": {"party": (22, ROW)},
    }
    _do(world, {"type": "edit_battle_map", **edit})
    _do(world, {"type": "open_battle_map", "battle_map": edit["battle_map"]})
    _do(world, {"type": "set_light", "actor": "brenna", "card": "torch"})
    _do(world, {"type": "place_fighter", "character": "brenna", "cell": (30, ROW)})
    return world


def _step(world: World, to: Cell) -> None:
    """And all that the GM and the spectators are then sent of the map."""
    _do(world, {"type": "move", "actor": "brenna", "to": to})
    for seat, name in product((GM, SPECTATOR), ("field", "field_sight", "fixtures", "at_hand")):
        SECTIONS[name](SeatView(world, seat))


def measure(server: Server, quick: bool) -> dict[str, float]:
    figures = {}
    for plan in PLANS:
        worlds = [_explored(plan, dark=dark) for dark in (True, False)]
        walk = [(x, ROW) for x in range(31, 51 if quick else 181)]
        spent = [[milliseconds(partial(_step, world, cell)) for world in worlds] for cell in walk]
        # The first step lays the map out, which is no sight update.
        dark, lit = map(mean, zip(*spent[1:], strict=True))
        figures |= {f"sight_{plan}_dark_ms": round(dark, 2), f"sight_{plan}_lit_ms": round(lit, 2)}
        figures[f"sight_{plan}_dark_ratio"] = round(dark / lit, 2)
    return figures
