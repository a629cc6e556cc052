"""F3: action points."""

from app.engine.fights.fight import Fighter
from app.engine.game import Game
from app.engine.refusal import Refusal
from app.engine.values import Count
from app.engine.world import State


class D12Fighter(Fighter):
    ap: Count = 0
    # F11 under `shield_ap = next_turn`: what its blocks will take out of its next turn.
    debt: Count = 0


def require_ap(state: State, key: str, cost: int) -> None:
    ap = state.get(D12Fighter, key).ap
    if ap < cost:
        raise Refusal("too_few_ap", cost=cost, ap=ap, short=cost - ap)


def spend_ap(game: Game, key: str, cost: int) -> None:
    require_ap(game, key, cost)
    fighter = game.get(D12Fighter, key)
    game.put(fighter.but(ap=fighter.ap - cost))
