"""A formula once it is read: numbers, references, pools of dice, and what is done with them."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from app.engine.kernel.values import LARGEST

# A die stops exploding after this many extra throws, so that every formula has a highest total.
MOST_EXPLOSIONS = 20

Exact = int | Fraction
# Gives the number that a reference stands for.
Lookup = Callable[[str], int]


def no_references(name: str) -> int:
    return 0


COMPARISONS: dict[str, Callable[[Exact, Exact], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}
TESTS: dict[str, Callable[[Exact, Exact], bool]] = {
    **COMPARISONS,
    "and": lambda left, right: left > 0 and right > 0,
    "or": lambda left, right: left > 0 or right > 0,
}
ARITHMETIC: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": lambda left, right: Fraction(left, right) if right else 0,
}
FUNCTIONS: dict[str, Callable[..., Exact]] = {
    "": lambda value: value,
    "−": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "min": min,
    "max": max,
    "not": lambda value: int(value <= 0),
    "if": lambda test, then, otherwise: then if test > 0 else otherwise,
}


def operate(sign: str, left: Exact, right: Exact) -> Exact:
    """References may be anything, so a result stops at the largest number that can be stored."""
    if sign in TESTS:
        return int(TESTS[sign](left, right))
    return storable(ARITHMETIC[sign](left, right))


def storable(number: Exact) -> Exact:
    return LARGEST if number > LARGEST else -LARGEST if number < -LARGEST else number


@dataclass(frozen=True)
class Labelled:
    """A label changes no meaning: `1d6[fire]` and `1к6[огонь]` are the same roll."""

    label: str = field(default="", compare=False, kw_only=True)


@dataclass(frozen=True)
class Constant(Labelled):
    text: str
    value: Exact


@dataclass(frozen=True)
class Reference(Labelled):
    """Its `name` is folded, and has no `@`. `start` and `end` are its place in the formula."""

    name: str
    start: int = field(compare=False)
    end: int = field(compare=False)


@dataclass(frozen=True)
class Pool(Labelled):
    """Like dice thrown together. They are rerolled, explode, are raised, are kept and are counted."""

    text: str
    count: int
    faces: range
    kept: int
    keeps_highest: bool = True
    reroll_once: range = range(0)
    reroll_always: range = range(0)
    explodes: bool = False
    # Whether a die and its explosions add up to one die, which is then raised and counted.
    compounds: bool = False
    minimum: int | None = None
    successes: range | None = None
    # Whether its dice are read as tens and ones, as in `d66`.
    as_digits: bool = False
    # Whether `kept` was given outright, and not by how many are dropped.
    keeps_so_many: bool = False
    # What gives the number of dice. Until that is known, `count` is the most that it may be.
    size: "Node | None" = None

    def sized(self, lookup: Lookup) -> "Pool":
        if self.size is None:
            return self
        count = min(self.count, max(0, math.floor(Calculator(lookup).value(self.size))))
        kept = min(count, self.kept) if self.keeps_so_many else max(0, count - self.count + self.kept)
        return replace(self, count=count, kept=kept, size=None)

    @property
    def top(self) -> int:
        return self.faces[-1]

    @property
    def standing_faces(self) -> int:
        """How many faces a die can come to rest on."""
        return len(self.faces) - len(self.reroll_always)

    @property
    def reach(self) -> range:
        """From the least to the most that one die can count as."""
        throws = 1 + MOST_EXPLOSIONS if self.compounds else 1
        return range(self.raised(self.faces.start), self.top * throws + 1)

    def raised(self, face: int) -> int:
        return face if self.minimum is None else max(face, self.minimum)

    def worth(self, face: int, explosions: int = 0) -> int:
        """What a die counts for, if it came to rest on this face after so many explosions."""
        if explosions and self.compounds:
            return self.worth(explosions * self.top + face)
        if explosions:
            return explosions * self.worth(self.top) + self.worth(face)
        return self.raised(face) if self.successes is None else int(self.raised(face) in self.successes)


@dataclass(frozen=True)
class Counting:
    """A pool whose successes are counted against a number that references give."""

    pool: Pool
    relation: str
    number: "Node"

    def against(self, number: Exact) -> Pool:
        return replace(self.pool, successes=those_that(self.pool.reach, self.relation, number))


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call(Labelled):
    """One of `FUNCTIONS`. Plain brackets are the one with no name."""

    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True)
class Group(Labelled):
    """As in `{1d8, 1d6}kh1`: all are rolled, and those that are kept add up. `text` follows the brace."""

    text: str
    arguments: tuple["Node", ...]
    kept: int
    keeps_highest: bool

    def places_kept(self, values: Sequence[Exact]) -> list[int]:
        return sorted(range(len(values)), key=values.__getitem__, reverse=self.keeps_highest)[: self.kept]

    def best(self, values: Iterable[Exact]) -> tuple[Exact, ...]:
        return tuple(sorted(values, reverse=self.keeps_highest)[: self.kept])

    def total(self, values: Iterable[Exact]) -> Exact:
        return storable(sum(self.best(values)))


Atom = Constant | Reference | Pool | Call | Group
Node = Atom | Counting | Operation


def leaves(tree: Node) -> Iterator[Constant | Reference | Pool]:
    """The numbers, references and pools in a formula, from left to right."""
    waiting = [tree]
    while waiting:
        match node := waiting.pop():
            case Counting():
                waiting += (node.number, node.pool)
            case Operation():
                waiting += (node.right, node.left)
            case Call() | Group():
                waiting += reversed(node.arguments)
            case Pool(size=size) if size:
                yield from leaves(size)
                yield node
            case _:
                yield node


def pools(tree: Node) -> list[Pool]:
    return [leaf for leaf in leaves(tree) if isinstance(leaf, Pool)]


def references(tree: Node) -> list[Reference]:
    return [leaf for leaf in leaves(tree) if isinstance(leaf, Reference)]


def terms(tree: Node) -> list[tuple[int, Node]]:
    """The parts of a sum, each with 1 or -1 for its sign."""
    found = []
    while isinstance(tree, Operation) and tree.sign in ("+", "−"):
        found.append((1 if tree.sign == "+" else -1, tree.right))
        tree = tree.left
    return [(1, tree), *reversed(found)]


class Calculator:
    """Works out a formula that has no dice."""

    def __init__(self, lookup: Lookup = no_references) -> None:
        self.lookup = lookup
        self.divided_by_zero = False

    def value(self, node: Node) -> Exact:
        match node:
            case Reference():
                return self.lookup(node.name)
            case Constant():
                return node.value
            case Operation():
                return self.operate(node.sign, self.value(node.left), self.value(node.right))
            case Call(name="if", arguments=(test, then, otherwise)):
                return self.value(then if self.value(test) > 0 else otherwise)
            case Call():
                return FUNCTIONS[node.name](*map(self.value, node.arguments))
            case Group():
                return node.total(map(self.value, node.arguments))
        raise TypeError("dice need a roller")

    def operate(self, sign: str, left: Exact, right: Exact) -> Exact:
        self.divided_by_zero |= sign == "/" and not right
        return operate(sign, left, right)


def those_that(numbers: range, relation: str, number: Exact) -> range:
    low, high = math.floor(number), math.ceil(number)
    wanted = {
        "=": range(high, low + 1),
        "<": range(numbers.start, high),
        "<=": range(numbers.start, low + 1),
        ">": range(low + 1, numbers.stop),
        ">=": range(high, numbers.stop),
    }
    return overlap(numbers, wanted[relation])


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
