"""F3: action points."""

from typing import Annotated

from pydantic import Field

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST, Count, Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.characters import StatSet
from app.engine.model.fight import Fight, Fighter
from app.engine.model.system import RolledEffect
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.events import ApGained, ApLost


class D12Fighter(Fighter):
    ap: Count = 0
    # What comes out of its next turn: points lost to an effect, and blocks under `shield_ap = next_turn`.
    debt: Count = 0


def require_ap(state: State, key: str, cost: int) -> None:
    ap = state.get(D12Fighter, key).ap
    if ap < cost:
        raise Refusal("too_few_ap", cost=cost, ap=ap, short=cost - ap)


def spend_ap(game: Transaction, key: str, cost: int) -> None:
    require_ap(game, key, cost)
    fighter = game.get(D12Fighter, key)
    game.put(fighter.but(ap=fighter.ap - cost))


def lose_ap(game: Transaction, rolled: RolledEffect) -> None:
    """F9: one who has had its turn loses them from the next, or the round's refill would make it nothing."""
    character, amount, cause = rolled.bearer, rolled.amount, rolled.cause
    fighter = game.find(D12Fighter, character.key)
    if fighter is None or not amount:
        return
    fight = game.get(Fight)
    later = fight.turn is not None and fight.order.index(fighter.key) < fight.order.index(fight.turn)
    if later and amount > 0:
        game.put(fighter.but(debt=min(LARGEST, fighter.debt + amount)))
    else:
        game.put(fighter.but(ap=max(0, min(LARGEST, fighter.ap - amount))))
    tell(
        game,
        (ApLost if amount > 0 else ApGained)(character=mention(game, character), amount=abs(amount), **cause),
    )


def follow_max_ap(game: Transaction, character: Character) -> None:
    """F3: points fall with their maximum. Any above it that were given on purpose stay until it does."""
    fighter, before = game.find(D12Fighter, character.key), game.base.find(Character, character.key)
    most = stat(game, character, "max_ap")
    if fighter and (before is None or most < stat(game.base, before, "max_ap")):
        game.put(fighter.but(ap=min(fighter.ap, most)))


class SetAp(Action):
    """Set the points that a fighter has left this round."""

    type = "set_ap"
    works_in_pause = True

    character: Key
    ap: Annotated[int, Field(strict=True, ge=0, le=1000)]

    def run(self, game: Transaction) -> None:
        fighter = game.get(D12Fighter, self.character)
        game.put(fighter.but(ap=self.ap))
        tell(
            game,
            StatSet(
                character=mention(game, game.get(Character, fighter.key)),
                stat="ap",
                before=fighter.ap,
                value=self.ap,
            ),
        )
