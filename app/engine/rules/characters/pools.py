"""Pools, such as Mana: spending, restoring and refilling."""

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Number
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import Once
from app.engine.model.events.characters import PoolChanged
from app.engine.model.events.parts import Cause
from app.engine.model.stat import Stat, in_group, stat_title, stats_of
from app.engine.model.system import limits_of
from app.engine.rules.characters.acting import CharacterAction
from app.engine.rules.characters.health import keep_within_limits
from app.engine.rules.characters.stats import MOST, Numbers, stat
from app.engine.rules.visibility.telling import mention, tell_numbers


def require_pool(state: State, name: str, field: str) -> None:
    if name not in in_group(state, "pool"):
        raise Invalid("not_a_pool", field=field, name=stat_title(state, name))


def require_in_pool(state: State, character: Character, name: str, amount: int) -> None:
    pool, left = state.get(Stat, name), stat(state, character, name)
    if left - amount < limits_of(state, pool).lowest:
        raise Refusal("pool_too_low", name=pool.name, cost=amount, left=left)


def pays_for_abilities(state: State, character: Character, name: str) -> bool:
    return any(state.get(Card, key).pool == name for key in character.abilities)


def change_pool(game: Transaction, key: str, name: str, change: int, cause: Cause) -> None:
    """Change a pool as far as its limits allow. Only the GM is told of a foe's."""
    character, pool = game.get(Character, key), stats_of(game).get(name)
    if pool is None or pool.group != "pool":
        return
    numbers = Numbers(game, character)
    before, most = numbers(name), numbers(MOST + name)
    value = min(most, max(limits_of(game, pool).lowest, before + change))
    if value == before:
        return
    game.put(character.but(pools={**character.pools, name: value}))
    event = PoolChanged(
        character=mention(game, character), stat=name, before=before, value=value, most=most, **cause
    )
    tell_numbers(game, event)
    keep_within_limits(game, key)


def refill_pools(game: Transaction, key: str, *spans: Once) -> None:
    character, stats = game.get(Character, key), stats_of(game)
    left = {
        name: it
        for name, it in character.pools.items()
        if name not in stats or stats[name].refills not in spans
    }
    if left != character.pools:
        keep_within_limits(game, game.put(character.but(pools=left)).key)


class SpendPool(CharacterAction):
    """Spend an `amount` of one of the character's pools, or with one below 0 get it back.

    Only the GM gives back a pool that the character's abilities are paid from.
    """

    type = "spend_pool"
    works_in_pause = True

    pool: Key
    amount: Number = 1

    def act(self, game: Transaction, character: Character) -> None:
        require_pool(game, self.pool, "pool")
        if self.amount < 0 and not game.seat.is_gm and pays_for_abilities(game, character, self.pool):
            raise Refusal("pool_is_the_gms", name=stat_title(game, self.pool))
        require_in_pool(game, character, self.pool, self.amount)
        change_pool(game, character.key, self.pool, -self.amount, Cause(rule=""))
        if not game.events:
            raise Refusal("no_effect")
