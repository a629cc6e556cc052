"""D6: taking the party to another battle map."""

from app.engine.geometry.grid import distance
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.battle_map import BattleMap
from app.engine.model.character import Character, require_able
from app.engine.model.fight import require_peace
from app.engine.model.fixtures import Stairs, fixtures_on
from app.engine.rules.dungeons.handling import DungeonAction, at_hand
from app.engine.rules.exploration.visits import enter_map, leave_map
from app.engine.rules.visibility.fixtures import known_here, set_found


class TakeStairs(DungeonAction):
    """Lead the whole party along the stairs with this id. It arrives at the nearest stairs that lead back."""

    type = "take_stairs"

    thing: Key

    def act(self, game: Transaction, actor: Character) -> None:
        stairs = at_hand(game, actor, known_here(game, Stairs), self.thing)
        require_peace(game)
        require_able(actor, "moving")
        if stairs.battle_map is None:
            leave_map(game)
            return
        if (field := game.find(BattleMap, stairs.battle_map)) is None:
            raise Refusal("stairs_lead_nowhere")
        back = (it for it in fixtures_on(game, Stairs, field.key) if it.battle_map == stairs.map_key)
        others = (it for it in back if it.key != stairs.key)
        landing = min(others, key=lambda it: distance("square", it.cell, stairs.cell), default=None)
        enter_map(game, field, landing.cell if landing else None)
        if landing:
            set_found(game, landing)
