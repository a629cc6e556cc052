"""Working out a character's stats: its own values, the campaign's formulas, gear, talents and conditions."""

import math
from collections.abc import Mapping

from app.engine.dice.parser import names_in, parse
from app.engine.dice.tree import Calculator, Exact
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.world import State
from app.engine.model.campaign import rule_number
from app.engine.model.character import Character
from app.engine.model.stat import Stat, stat_title, stats_of
from app.engine.model.system import limits_of, sheets_of
from app.engine.model.talent import Talent
from app.engine.rules.characters.carrying import gear

# Before a pool's key, it means how much the pool holds.
MOST = "max_"


class Numbers:
    """One character's stats, each worked out once. What the campaign does not have is 0."""

    def __init__(self, state: State, character: Character, given: Mapping[str, int] | None = None) -> None:
        self.state, self.character = state, character
        self._known = {"hp": character.hp, **(given or {})}
        self._bonuses: list[Mapping[str, int]] | None = None
        # The stats whose formulas have divided by 0.
        self.undefined: set[str] = set()

    def __call__(self, name: str) -> int:
        if name not in self._known:
            # A circle is refused when it is saved. One that runs through a system's word ends here.
            self._known[name] = 0
            self._known[name] = self._value(name)
        return self._known[name]

    def _value(self, name: str) -> int:
        state = self.state
        if name.startswith("rule."):
            return rule_number(state, name.removeprefix("rule.")) or 0
        if stat := state.find(Stat, name):
            return self._left(stat) if stat.group == "pool" else self._whole(stat)
        if word := sheets_of(state).words.get(name):
            return word.value(state, self.character, self)
        pool = pool_held_by(state, name)
        return self._whole(pool) if pool else 0

    def _whole(self, stat: Stat) -> int:
        """Gear and conditions may take it past its highest, and an attribute or a skill down to 0."""
        lowest, highest, default = limits_of(self.state, stat)
        if stat.key in self.character.stats:
            own = self.character.stats[stat.key]
        elif stat.formula:
            own = max(lowest, min(highest, math.floor(self.of(stat.formula, stat.key))))
        else:
            own = highest if stat.group == "pool" and stat.highest is not None else default
        value = sheets_of(self.state).adjusted(
            self.state, self.character, stat.key, own + self._bonus(stat.key)
        )
        floor = min(0, lowest) if stat.group in ("attribute", "skill") else lowest
        return max(value, floor, 1 if stat.key == "max_hp" else floor)

    def _left(self, pool: Stat) -> int:
        most = self(MOST + pool.key)
        is_full = (
            pool.formula or pool.default is None or pool.highest is None or pool.key in self.character.stats
        )
        left = self.character.pools.get(pool.key, most if is_full else pool.default or 0)
        return min(most, max(left, pool.lowest or 0))

    def of(self, formula: str, key: str) -> Exact:
        # First, so that the depth of one formula is never added to that of the next.
        for name in names_in(formula):
            self(name)
        calculator = Calculator(self)
        value = calculator.value(parse(formula))
        if calculator.divided_by_zero:
            self.undefined.add(key)
        return value

    def _bonus(self, name: str) -> int:
        character = self.character
        if self._bonuses is None:
            talents = filter(None, (self.state.find(Talent, key) for key in character.talents))
            self._bonuses = [
                *(card.bonuses for card in gear(self.state, character)),
                *(talent.bonuses for talent in talents),
                *({it.stat: it.amount} if it.stat else it.modifiers for it in character.conditions),
            ]
        return sum(bonuses.get(name, 0) for bonuses in self._bonuses)


def pool_held_by(state: State, name: str) -> Stat | None:
    """Mana, for `max_mana`."""
    pool = state.find(Stat, name.removeprefix(MOST)) if name.startswith(MOST) else None
    return pool if pool and pool.group == "pool" else None


def stat(state: State, character: Character, name: str) -> int:
    """Its value now. For a pool, what is left."""
    return Numbers(state, character)(name)


def bare(character: Character) -> Character:
    return character.but(hands=(), worn={}, talents=(), conditions=())


def rank(state: State, character: Character, name: str) -> int:
    """What the character has of its own, without gear, talents or conditions."""
    return stat(state, bare(character), name)


def require_stat(state: State, name: str, value: int, field: str) -> None:
    known = stats_of(state).get(name)
    if known is None:
        raise Invalid("no_stat", field=field, name=stat_title(state, name))
    lowest, highest, _ = limits_of(state, known)
    if not lowest <= value <= highest:
        raise Invalid("stat_out_of_range", field=field, stat=known.name, lowest=lowest, highest=highest)
