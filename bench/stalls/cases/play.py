"""Commands at the table of a crowded campaign, and the dearest dice."""

from functools import partial
from io import BytesIO

from PIL import Image

from app.engine.kernel.values import Json
from app.store.checkpoints import CHECKPOINT_EVERY
from bench.stalls.crowded import crowded
from bench.stalls.stage import Cases, attended
from tests.support.server import Server

HERO = "brenna"
DEAR_DICE = "1000d1000kh500"
COMMANDS: dict[str, Json] = {
    "say": {"text": "[[100d6]] " * 20},
    "roll": {"expression": DEAR_DICE},
    "roll_check": {"character": HERO, "skill": "traveller"},
    "set_stat": {"character": HERO, "name": "melee", "value": 3},
    "deal_coins": {"to": HERO, "coins": {"gold": 1000}},
    "buy": {"actor": HERO, "vendor": "bazaar", "card": "blade250"},
    "sell": {"actor": HERO, "vendor": "bazaar", "card": "blade1"},
    "give_item": {"actor": HERO, "card": "blade2"},
    "equip": {"actor": HERO, "card": "blade3"},
    "set_quest_status": {"quest": "quest1", "status": "done"},
    "write_quest": {"name": "Long", "text": "*a* **b** `c` " * 1400},
    "write_note": {"title": "Links", "text": "[[Person 7]] " * 900},
    "edit_profile": {"character": HERO, "notes": "- *a*\n" * 3000},
    "add_character": {"name": "Stranger", "side": "neutral"},
    "set_side": {"characters": [f"person{n}" for n in range(20)], "side": "party"},
    "award_points": {"points": 5},
    "set_rule": {"name": "food_per_cell", "value": 2},
    "new_day": {},
    "undo": {},
    "place_party": {"cell": [5, 10]},
    "start_fight": {"monsters": {"wolf": 6}},
    "end_fight": {"outcome": "talk"},
}


def cases(server: Server) -> Cases:
    with attended(server, crowded(), commands=CHECKPOINT_EVERY - 5) as table:
        yield "checkpoint", partial(table.do, "set_food", food=1000)
        for type, fields in COMMANDS.items():
            yield type, partial(table.do, type, **fields)
        for name, formula in {"many_dice": DEAR_DICE, "explosions": "20d20!kh10 * 1d100"}.items():
            yield f"odds_of_{name}", partial(table.post, "formulas/reading", json={"formula": formula})
        yield "forecast", partial(table.post, "forecast", json={"table": "road1"})
        trial = {"scenes": [{"kind": "monsters", "monster": "wolf"}]}
        yield "trial", partial(table.post, "forecast/trial", json=trial)
        picture = BytesIO()
        Image.effect_noise((4000, 4000), 60).save(picture, "JPEG")
        yield "upload_a_picture", partial(table.post, "pictures", content=picture.getvalue())
        # As many values as the largest request has room for. It is refused, but only once it has been read.
        junk = {"type": "set_food", "food": [[0]] * 199_000}
        yield "largest_request", partial(table.ask, table.gm, "POST", "commands", json=junk)
