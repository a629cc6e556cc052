"""From text to a tree. Whatever could not be rolled quickly is refused here, before a die is thrown."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from app.engine.dice.bounds import bounds
from app.engine.dice.pools import MOST_DICE, POOL, read_pool
from app.engine.dice.tree import Call, Constant, Node, Operation, pools
from app.engine.kernel.refusal import Invalid

LONGEST = 200
DEEPEST = 20

_SPELLINGS = str.maketrans(
    dict.fromkeys("кд", "d")
    | dict.fromkeys("*xх·⋅", "×")
    | dict.fromkeys("-–—‑", "−")
    | {"÷": "/", "ф": "f", "≥": ">=", "≤": "<="}
)
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_OPENING = re.compile(r"(floor|ceil|) ?\(")


@lru_cache(maxsize=1024)
def parse(expression: str) -> Node:
    if len(expression) > LONGEST:
        raise Invalid("dice_too_long", most=LONGEST)
    text = " ".join(expression.lower().split()).translate(_SPELLINGS)
    if not text:
        raise Invalid("dice_empty")
    tree = _Reader(text).whole()
    # A die that is rerolled until it stands counts for as many throws as it will take on average.
    if sum(Fraction(pool.count * len(pool.faces), pool.standing_faces) for pool in pools(tree)) > MOST_DICE:
        raise Invalid("dice_too_many", most=MOST_DICE)
    bounds(tree)
    return tree


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.depth = 0

    def whole(self) -> Node:
        tree = self.sum()
        if self.peek():
            raise self.surprise()
        return tree

    def sum(self) -> Node:
        return self.chain(("+", "−"), self.product)

    def product(self) -> Node:
        return self.chain(("×", "/"), self.signed)

    def chain(self, signs: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        tree = operand()
        while (sign := self.peek()) in signs:
            self.at += 1
            tree = Operation(sign, tree, operand())
        return tree

    def signed(self) -> Node:
        sign = self.peek()
        if sign in ("+", "−"):
            self.at += 1
        return Call("−", self.atom()) if sign == "−" else self.atom()

    def atom(self) -> Node:
        if not self.peek():
            raise Invalid("dice_unfinished", sign=self.text[-1])
        if found := POOL.match(self.text, self.at):
            pool, self.at = read_pool(found)
            return pool
        if found := _NUMBER.match(self.text, self.at):
            self.at = found.end()
            return Constant(found[0], Fraction(found[0]) if found[1] else int(found[0]))
        if found := _OPENING.match(self.text, self.at):
            self.at = found.end()
            return Call(found[1], self.bracketed())
        raise self.surprise()

    def bracketed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Invalid("dice_too_deep", most=DEEPEST)
        inner = self.sum()
        if self.peek() != ")":
            raise self.surprise() if self.peek() else Invalid("dice_brackets")
        self.at += 1
        self.depth -= 1
        return inner

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        if self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def surprise(self) -> Invalid:
        if self.peek() == ")" and not self.depth:
            return Invalid("dice_brackets")
        if re.search(r"[0-9] $", self.text[: self.at]) and re.match(r"d ?[0-9]", self.text[self.at :]):
            return Invalid("dice_spaced")
        return Invalid("dice_unexpected", rest=self.text[self.at :][:20])
