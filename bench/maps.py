"""What large maps cost, in processor time: python -m bench.maps"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image

from app.engine.kernel.reducer import advance, decide
from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.rules.maps.generator.world import generate
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS, api_view
from app.play.founding import found_world
from app.store.pyramids import Pyramids
from app.systems import SYSTEMS
from app.web.routes.map_generator import lore


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def play(world: World, command: Json) -> None:
    """One command, and the views that the GM and the spectators are then sent."""
    advance(world, decide(world, GM, world.system.registry.command(command), Random(0)))
    for seat in (GM, SPECTATOR):
        view = SeatView(world, seat)
        api_view(view)
        SECTIONS["atlas"](view)


def measure_map(width: int, height: int) -> None:
    world, made = found_world(SYSTEMS["d12"], "demo"), Json()
    making = milliseconds(lambda: made.update(generate("hex_rows", width, height, "1", lore(), ())))
    adding = milliseconds(lambda: play(world, {"type": "create_map", "name": "Bench", **made}))
    road = max((line["cells"] for line in made["lines"] if line["kind"] == "road"), key=len)
    play(world, {"type": "place_party", "map": f"map{world.seq}", "cell": road[0]})
    play(world, {"type": "set_food", "food": 10**6})
    for half in ("upper", "lower"):
        play(world, {"type": "set_rule", "name": f"{half}_interval", "value": 1000})
    there_and_back = (road[1:] + road[-2::-1]) * 100
    steps = [
        milliseconds(partial(play, world, {"type": "travel", "path": [cell]}))
        for cell in there_and_back[:200]
    ]
    print(
        f"{width}x{height}: generating {making:.0f} ms, adding {adding:.0f} ms, a step {median(steps):.2f} ms"
    )


def measure_picture(size: tuple[int, int]) -> None:
    picture = Image.effect_noise((size[0] // 8, size[1] // 8), 60).convert("RGB").resize(size)
    with tempfile.TemporaryDirectory() as folder:
        store = Pyramids(Path(folder))
        cutting = milliseconds(lambda: store.cut(store.begin(size), picture))
    print(f"{size[0]}x{size[1]} pixels: tiling {cutting:.0f} ms")


if __name__ == "__main__":
    measure_map(24, 16)
    measure_map(500, 500)
    measure_picture((9046, 12050))
