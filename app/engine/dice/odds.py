"""The exact chance of each total, for table editors and damage previews."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, partial, reduce
from types import MappingProxyType

from app.engine.dice.parser import names_in, parse
from app.engine.dice.tree import (
    FUNCTIONS,
    MOST_EXPLOSIONS,
    Calculator,
    Call,
    Constant,
    Counting,
    Exact,
    Group,
    Lookup,
    Node,
    Operation,
    Pool,
    Reference,
    no_references,
    operate,
)

# Pairs of outcomes looked at before giving up. It allows 100d6 or 10d20kh5, and keeps a page quick.
MOST_WORK = 200_000

# In how many equally likely ways each value comes up.
Ways = Counter[Exact]


def odds(
    expression: str, lookup: Lookup = no_references, most_work: int = MOST_WORK
) -> Mapping[int, Fraction] | None:
    """Each possible total in rising order with its chance, or None if there are too many to count."""
    return _odds(expression, tuple((name, lookup(name)) for name in names_in(expression)), most_work)


@lru_cache(maxsize=1024)
def _odds(
    expression: str, values: tuple[tuple[str, int], ...], most_work: int
) -> Mapping[int, Fraction] | None:
    try:
        ways = _mapped(_OddsCounter(dict(values).__getitem__, most_work).ways(parse(expression)), math.floor)
    except _TooMuchWork:
        return None
    everything = ways.total()
    return MappingProxyType({int(total): Fraction(ways[total], everything) for total in sorted(ways)})


class _TooMuchWork(Exception):
    pass


def _mapped(ways: Ways, function: Callable[[Exact], Exact]) -> Ways:
    result: Ways = Counter()
    for value, count in ways.items():
        result[function(value)] += count
    return result


class _OddsCounter:
    def __init__(self, lookup: Lookup, most_work: int) -> None:
        self._lookup = lookup
        self._work_left = most_work

    def ways(self, node: Node) -> Ways:
        match node:
            case Constant():
                return Counter({node.value: 1})
            case Pool():
                return self._pool(node)
            case Reference():
                return Counter({self._lookup(node.name): 1})
            case Counting():
                return self._pool(node.against(Calculator(self._lookup).value(node.number)))
            case Call():
                return self._called(node.name, [self.ways(argument) for argument in node.arguments])
            case Group():
                return self._grouped(node, [self.ways(argument) for argument in node.arguments])
            case Operation():
                return self._combined(self.ways(node.left), self.ways(node.right), node.sign)

    def _called(self, name: str, arguments: list[Ways]) -> Ways:
        if name in ("min", "max"):
            return reduce(lambda left, right: self._combined(left, right, name), arguments)
        self._spend(10 * sum(map(len, arguments)))
        if name != "if":
            return _mapped(arguments[0], FUNCTIONS[name])
        test, then, otherwise = arguments
        held = sum(ways for value, ways in test.items() if value > 0)
        result: Ways = Counter()
        for branch, weight in (
            (then, held * otherwise.total()),
            (otherwise, (test.total() - held) * then.total()),
        ):
            result.update({value: ways * weight for value, ways in branch.items() if weight})
        return result

    def _grouped(self, group: Group, arguments: list[Ways]) -> Ways:
        """Take in one sum after another, remembering only those that would be kept so far."""
        if group.kept == 1:
            return self._called("max" if group.keeps_highest else "min", arguments)
        whole = all(isinstance(value, int) for argument in arguments for value in argument)
        states: Counter[tuple[Exact, ...]] = Counter({(): 1})
        for argument in arguments:
            self._spend(len(states) * len(argument) * (2 + group.kept) * (1 if whole else 10))
            following: Counter[tuple[Exact, ...]] = Counter()
            for best, count in states.items():
                for value, ways in argument.items():
                    following[group.best((*best, value))] += count * ways
            states = following
        result: Ways = Counter()
        for best, count in states.items():
            result[group.total(best)] += count
        return result

    def _spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise _TooMuchWork

    def _combined(self, left: Ways, right: Ways, sign: str) -> Ways:
        whole = sign != "/" and all(isinstance(value, int) for value in (*left, *right))
        self._spend(len(left) * len(right) * (1 if whole else 10))
        operation = FUNCTIONS[sign] if sign in ("min", "max") else partial(operate, sign)
        result: Ways = Counter()
        for one, one_ways in left.items():
            for other, other_ways in right.items():
                result[operation(one, other)] += one_ways * other_ways
        return result

    def _pool(self, pool: Pool) -> Ways:
        pool = pool.sized(self._lookup)
        if not pool.kept:
            return Counter({0: 1})
        if pool.as_digits:
            return Counter(10 * tens + ones for tens in pool.faces for ones in pool.faces)
        outcomes = self._one_die(pool)
        if pool.kept < pool.count:
            return self._best_of(pool, outcomes[::-1] if pool.keeps_highest else outcomes)
        die: Ways = Counter()
        for worth, ways in outcomes:
            die[worth] += ways
        total = die
        for _ in range(pool.count - 1):
            total = self._combined(total, die, "+")
        return total

    def _one_die(self, pool: Pool) -> list[tuple[int, int]]:
        """What a die is worth and in how many ways, from its lowest outcome to its highest."""
        sides, rerolled = len(pool.faces), len(pool.reroll_once)
        explosions = MOST_EXPLOSIONS if pool.explodes and pool.top not in pool.reroll_always else 0
        self._spend(10 * sides * (1 + explosions))
        throw = {
            face: (rerolled + sides * (face not in pool.reroll_once) if rerolled else 1)
            for face in pool.faces
            if face not in pool.reroll_always
        }
        every, top = sum(throw.values()), throw.get(pool.top, 0)
        return [
            (pool.worth(face, done), top**done * ways * every ** (explosions - done))
            for done in range(explosions + 1)
            for face, ways in throw.items()
            if face != pool.top or done == explosions
        ]

    def _best_of(self, pool: Pool, best_first: list[tuple[int, int]]) -> Ways:
        """Go through the outcomes from the best, choosing how many of the dice left show each."""
        states: Counter[tuple[int, int]] = Counter({(0, 0): 1})
        finished: Ways = Counter()
        worse = sum(ways for _, ways in best_first)
        # The counts of a large pool run to thousands of digits, and each step slows with them.
        effort = 3 + (pool.count * worse.bit_length() // 500) ** 2
        for worth, ways in best_first:
            worse -= ways
            self._spend(len(states) * pool.kept * effort)
            following: Counter[tuple[int, int]] = Counter()
            for (placed, total), count in states.items():
                left, wanted = pool.count - placed, pool.kept - placed
                enough = (ways + worse) ** left
                for showing in range(wanted):
                    chosen = math.comb(left, showing) * ways**showing
                    following[placed + showing, total + showing * worth] += count * chosen
                    enough -= chosen * worse ** (left - showing)
                finished[total + wanted * worth] += count * enough
            states = following
        return finished
