"""A formula once it is read: numbers, references, pools of dice, and what is done with them."""

import math
import operator
from collections.abc import Callable, Iterator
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
    result = ARITHMETIC[sign](left, right)
    return LARGEST if result > LARGEST else -LARGEST if result < -LARGEST else result


@dataclass(frozen=True)
class Constant:
    text: str
    value: Exact


@dataclass(frozen=True)
class Reference:
    """Its `name` is folded, and has no `@`. `start` and `end` are its place in the formula."""

    name: str
    start: int = field(compare=False)
    end: int = field(compare=False)


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together. They are rerolled, then explode, then are kept, then are counted."""

    text: str
    count: int
    faces: range
    kept: int
    keeps_highest: bool = True
    reroll_once: range = range(0)
    reroll_always: range = range(0)
    explodes: bool = False
    successes: range | None = None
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

    def worth(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)

    def faces_that(self, relation: str, number: Exact) -> range:
        low, high, faces = math.floor(number), math.ceil(number), self.faces
        wanted = {
            "=": range(high, low + 1),
            "<": range(faces.start, high),
            "<=": range(faces.start, low + 1),
            ">": range(low + 1, faces.stop),
            ">=": range(high, faces.stop),
        }
        return overlap(faces, wanted[relation])


@dataclass(frozen=True)
class Counting:
    """A pool whose successes are counted against a number that references give."""

    pool: Pool
    relation: str
    number: "Node"

    def against(self, number: Exact) -> Pool:
        return replace(self.pool, successes=self.pool.faces_that(self.relation, number))


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call:
    """One of `FUNCTIONS`. Plain brackets are the one with no name."""

    name: str
    arguments: tuple["Node", ...]


Node = Constant | Reference | Pool | Counting | Operation | Call


def leaves(tree: Node) -> Iterator[Constant | Reference | Pool]:
    """From left to right."""
    waiting = [tree]
    while waiting:
        match node := waiting.pop():
            case Counting():
                waiting += (node.number, node.pool)
            case Operation():
                waiting += (node.right, node.left)
            case Call():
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
        raise TypeError("dice need a roller")

    def operate(self, sign: str, left: Exact, right: Exact) -> Exact:
        self.divided_by_zero |= sign == "/" and not right
        return operate(sign, left, right)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
