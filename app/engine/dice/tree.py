"""A formula once it is read: numbers, pools of dice, and the arithmetic between them."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

# A die stops exploding after this many extra throws, so that every formula has a highest total.
MOST_EXPLOSIONS = 20

Exact = int | Fraction

OPERATIONS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    "": lambda value: value,
    "−": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
}


@dataclass(frozen=True)
class Constant:
    text: str
    value: Exact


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

    @property
    def top(self) -> int:
        return self.faces[-1]

    @property
    def standing_faces(self) -> int:
        """How many faces a die can come to rest on."""
        return len(self.faces) - len(self.reroll_always)

    def worth(self, face: int) -> int:
        return face if self.successes is None else int(face in self.successes)


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True)
class Call:
    """One of `FUNCTIONS`. Plain brackets are the one with no name."""

    name: str
    inner: "Node"


Node = Constant | Pool | Operation | Call


def pools(node: Node) -> list[Pool]:
    match node:
        case Constant():
            return []
        case Pool():
            return [node]
        case Call():
            return pools(node.inner)
        case Operation():
            return pools(node.left) + pools(node.right)


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
