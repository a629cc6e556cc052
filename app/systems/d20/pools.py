"""B2, B3, B15: the actions that each hand has in a round, and the style that the first attack fixes."""

from itertools import starmap
from typing import Literal

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import LARGEST, Count, Number
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import Fighter
from app.engine.model.system import RolledEffect
from app.engine.rules.characters.builds import by_build
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.cards import FISTS, KICK, Arm, limb, shield, weapons
from app.systems.d20.events import ActionsLost, ActionsRegained
from app.systems.d20.rules import D20Rules

Style = Literal["weapon", "two_weapons", "fist", "fists", "kicks"]
Hand = Literal["main", "off"]
Aim = Literal["motionless", "moving", "by_sound"]


class D20Fighter(Fighter):
    # B1: what was added to the die, which breaks ties.
    modifier: Number = 0
    style: Style | None = None
    # What each pool has lost this round. Counting up lets a change of weapon change the pool.
    main_spent: Count = 0
    off_spent: Count = 0
    # It has given up the rest of the round.
    done: bool = False
    # B14: how the GM says that it is shot at.
    aim: Aim = "moving"

    def left(self, hand: Hand, pool: int) -> int:
        """The actions that a hand has left, of a `pool` of so many in a round."""
        spent = self.main_spent if hand == "main" else self.off_spent
        return 0 if self.done or spent > pool else pool - spent

    def spending(self, *hands: Hand) -> "D20Fighter":
        return self.but(
            main_spent=self.main_spent + ("main" in hands), off_spent=self.off_spent + ("off" in hands)
        )

    def rested(self) -> "D20Fighter":
        return self.but(style=None, main_spent=0, off_spent=0, done=False)


@by_build
def arms_in(state: State, character: Character, style: Style) -> dict[Hand, Arm]:
    """What each hand strikes with in a style. A hand with nothing for it is left out."""
    held = weapons(state, character)
    main, off = [*held, None, None][:2]
    if style == "weapon":
        off = shield(state, character)
    elif style != "two_weapons":
        main = limb(state, KICK if style == "kicks" else FISTS)
        off = main if style == "fists" else None
    arms: dict[Hand, Arm | None] = {"main": main, "off": off}
    return {hand: arm for hand, arm in arms.items() if arm}


def style_of(state: State, character: Character) -> Style:
    """Until an attack fixes it, the style of what is in the hands."""
    fighter = state.find(D20Fighter, character.key)
    return fighter.style if fighter and fighter.style else _style_in_hand(state, character)


def _style_in_hand(state: State, character: Character) -> Style:
    held = len(weapons(state, character))
    return "two_weapons" if held > 1 else "weapon" if held else "fist"


def actions_a_round(state: State, character: Character, arm: Arm) -> int:
    rank = stat(state, character, arm.card.skill)
    return arm.card.actions + sum(rank >= needed for needed in state.get(D20Rules).extra_action_ranks)


def pools(state: State, character: Character) -> dict[Hand, Arm]:
    return arms_in(state, character, style_of(state, character))


@by_build
def _pool_sizes(state: State, character: Character, fixed: Style | None) -> list[tuple[Hand, int]]:
    arms = arms_in(state, character, fixed or _style_in_hand(state, character))
    return [(hand, actions_a_round(state, character, arm)) for hand, arm in arms.items()]


def has_actions(state: State, character: Character) -> bool:
    fighter = state.get(D20Fighter, character.key)
    return any(starmap(fighter.left, _pool_sizes(state, character, fighter.style)))


def lose_actions(game: Transaction, rolled: RolledEffect) -> None:
    """From each pool, for this round, and only in a fight. A count below 0 gives spent ones back."""
    character, count, cause = rolled.bearer, rolled.amount, rolled.cause
    fighter = game.find(D20Fighter, character.key)
    if fighter and count:
        main, off = (max(0, min(LARGEST, spent + count)) for spent in (fighter.main_spent, fighter.off_spent))
        game.put(fighter.but(main_spent=main, off_spent=off))
        kind = ActionsLost if count > 0 else ActionsRegained
        tell(game, kind(character=mention(game, character), amount=abs(count), **cause))
