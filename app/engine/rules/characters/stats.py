"""Working out a character's stats: its own values, the campaign's formulas, gear, talents and conditions."""

import math
from collections import Counter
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
from app.engine.rules.characters.builds import bonuses_of, build_of, by_build
from app.engine.rules.characters.carrying import gear

# Before a pool's key, it means how much the pool holds.
MOST = "max_"


class Numbers:
    """One character's stats, each worked out once. What the campaign does not have is 0."""

    def __init__(self, state: State, character: Character, given: Mapping[str, int] | None = None) -> None:
        self.state, self.character = state, character
        self._build = build_of(state, character)
        # Those that follow from the build are kept with it, unless some were `given` other values.
        self._lasting = dict(given) if given else self._build.stats
        self._passing = {"hp": character.hp}
        # The stats whose formulas have divided by 0.
        self.undefined: set[str] = set()

    def __call__(self, name: str) -> int:
        if name in self._lasting:
            return self._lasting[name]
        if name not in self._passing:
            # A circle is refused when it is saved. One that runs through a system's word ends here.
            self._passing[name], reads = 0, self._build.outside_reads
            value = self._passing[name] = self._value(name)
            if self._build.outside_reads == reads:
                self._lasting[name] = value
                return value
        self._build.outside_reads += 1
        return self._passing[name]

    def _value(self, name: str) -> int:
        state = self.state
        if name.startswith("rule."):
            return rule_number(state, name.removeprefix("rule.")) or 0
        if stat := state.find(Stat, name):
            return self._left(stat) if stat.group == "pool" else self._whole(stat)
        if word := sheets_of(state).words.get(name):
            self._build.outside_reads += not word.is_of_the_build
            return word.value(state, self.character, self)
        pool = pool_held_by(state, name)
        return self._whole(pool) if pool else 0

    def _whole(self, stat: Stat) -> int:
        """A stat's value, or a pool's size.

        Gear and conditions may take it past its highest, and an attribute or a skill down to 0.
        """
        lowest, highest, default = limits_of(self.state, stat)
        if stat.key in self.character.stats:
            own = self.character.stats[stat.key]
        elif stat.formula:
            own = max(lowest, min(highest, math.floor(self.of(stat.formula, stat.key))))
        else:
            own = highest if stat.group == "pool" and stat.highest is not None else default
        value = sheets_of(self.state).adjusted(
            self.state, self.character, stat.key, own + _bonuses(self.state, self.character)[stat.key]
        )
        floor = min(0, lowest) if stat.group in ("attribute", "skill") else lowest
        return max(value, floor, 1) if stat.key == "max_hp" else max(value, floor)

    def _left(self, pool: Stat) -> int:
        """What is left in a pool.

        It starts full, unless it has both a highest and a default to start from.
        """
        self._build.outside_reads += 1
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
            # Or whoever asks next would not learn of it.
            self._build.outside_reads += 1
        return value


@by_build
def _bonuses(state: State, character: Character) -> Counter[str]:
    talents = filter(None, (state.find(Talent, key) for key in character.talents))
    total = Counter[str]()
    for bonuses in (
        *(card.bonuses for card in gear(state, character)),
        *(talent.bonuses for talent in talents),
        *map(bonuses_of, character.conditions),
    ):
        total.update(bonuses)
    return total


def pool_held_by(state: State, name: str) -> Stat | None:
    """Mana, for `max_mana`."""
    pool = state.find(Stat, name.removeprefix(MOST)) if name.startswith(MOST) else None
    return pool if pool and pool.group == "pool" else None


def stat(state: State, character: Character, name: str) -> int:
    """Its value now. For a pool, what is left."""
    value = build_of(state, character).stats.get(name)
    return Numbers(state, character)(name) if value is None else value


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
