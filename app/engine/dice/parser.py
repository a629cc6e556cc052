"""From text to a tree. Whatever could not be rolled quickly is refused here, before a die is thrown."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from app.engine.dice.bounds import require_safe
from app.engine.dice.pools import KEEP, MOST_DICE, POOL, counted, read_keep, read_pool
from app.engine.dice.tree import (
    FUNCTIONS,
    Atom,
    Calculator,
    Call,
    Constant,
    Counting,
    Group,
    Node,
    Operation,
    Pool,
    Reference,
    pools,
    references,
)
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import folded
from app.engine.kernel.values import Json

LONGEST = 400
DEEPEST = 24
# Any text in square brackets, but for control characters.
LABEL = re.compile(r"\[[^\[\]\x00-\x1f\x7f-\x9f\ud800-\udfff]*\]")

_SPELLINGS = str.maketrans(
    # The key of `d` types `в` on the Russian layout.
    dict.fromkeys("кдв", "d")
    | dict.fromkeys("*xх·⋅", "×")
    | dict.fromkeys("-–—‑", "−")
    | {"÷": "/", "ф": "f", ";": ","}
)
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_REFERENCE = re.compile(r"@(\w+(?:\.\w+)?)")
_RELATION = re.compile(r">=|<=|!=|==|<>|[<>=≥≤≠]")
_RELATIONS = {"==": "=", "<>": "!=", "≥": ">=", "≤": "<=", "≠": "!="}
_WORD = re.compile(r"[^\W\d]+")
_OPENING = re.compile(r"([^\W\d]*) *\(")
_DROP_OR_KEEP = re.compile("к([0-9]+)")
_IN_RUSSIAN = {
    "и": "and",
    "или": "or",
    "не": "not",
    "если": "if",
    "мин": "min",
    "макс": "max",
    "модуль": "abs",
}
# The fewest and the most arguments. Any other function takes one.
_ARGUMENTS = {"min": (2, LONGEST), "max": (2, LONGEST), "if": (3, 3)}


def as_reference(name: str) -> str:
    """A name as it is written after `@`, whatever its case."""
    return "_".join(re.findall(r"\w+", folded(name)))


@lru_cache(maxsize=2048)
def parse(expression: str) -> Node:
    """A refusal has the place of the mistake, if it has one, as `start` and `end`."""
    if len(expression) > LONGEST:
        raise Invalid("dice_too_long", most=LONGEST)
    if not expression.strip():
        raise Invalid("dice_empty")
    tree = _Reader(expression).whole()
    # A die that is rerolled until it stands counts for as many throws as it will take on average.
    if sum(Fraction(pool.count * len(pool.faces), pool.standing_faces) for pool in pools(tree)) > MOST_DICE:
        raise Invalid("dice_too_many", most=MOST_DICE)
    require_safe(tree)
    return tree


class _Reader:
    def __init__(self, written: str) -> None:
        self.written = written
        # Letter for letter, so that a place is the same in all three.
        self.lowered = "".join(" " if letter.isspace() else letter.lower()[0] for letter in written)
        self.text = self.lowered.translate(_SPELLINGS)
        self.at = 0
        self.depth = 0
        self.last_pool_start = 0

    def whole(self) -> Node:
        tree = self.either()
        if self.peek():
            raise self.surprise()
        return tree

    def either(self) -> Node:
        tree = self.both()
        while self.takes_word("or"):
            tree = Operation("or", tree, self.both())
        return tree

    def both(self) -> Node:
        tree = self.negated()
        while self.takes_word("and"):
            tree = Operation("and", tree, self.negated())
        return tree

    def negated(self) -> Node:
        return Call("not", (self.comparison(),)) if self.takes_word("not") else self.comparison()

    def takes_word(self, wanted: str) -> bool:
        found = self.peek() and _WORD.match(self.lowered, self.at)
        if not found or _IN_RUSSIAN.get(found[0], found[0]) != wanted:
            return False
        self.at = found.end()
        return True

    def comparison(self) -> Node:
        self.peek()
        start = self.at
        left = self.sum()
        if not (sign := _RELATION.match(self.text, self.at)):
            return left
        self.at, pool_start = sign.end(), self.last_pool_start
        relation, right = _RELATIONS.get(sign[0], sign[0]), self.sum()
        if again := _RELATION.match(self.text, self.at):
            raise Invalid("dice_chained", start=again.start(), end=again.end())
        if not _ends_in_dice(left):
            return Operation(relation, left, right)
        cut = len(self.written[: sign.start()].rstrip())
        head = self.written[start:pool_start]
        dice = self.written[pool_start:cut]
        rest = self.written[cut : self.at]
        total = f"({head}{dice}){rest.rstrip()}"
        place: Json = {"start": pool_start, "end": self.at}
        if not isinstance(left, Pool):
            raise Invalid("dice_ambiguous", total=total, each=f"{head}({dice}{rest.rstrip()})", **place)
        try:
            return _successes(left, relation, right, total)
        except Invalid as mistake:
            mistake.values |= {**place, "total": total} if left.size else place
            raise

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
        return Call("−", (self.labelled(),)) if sign == "−" else self.labelled()

    def labelled(self) -> Atom:
        atom = self.atom()
        if not (found := self.peek() and LABEL.match(self.written, self.at)):
            return atom
        self.at = found.end()
        return replace(atom, label=found[0][1:-1].strip())

    def atom(self) -> Atom:
        if not self.peek():
            end = len(self.text.rstrip())
            raise Invalid("dice_unfinished", sign=self.text[end - 1], start=end - 1, end=end)
        if self.peek() == "{":
            return self.group()
        if found := _REFERENCE.match(self.lowered, self.at):
            self.at = found.end()
            name = ".".join(map(as_reference, found[1].split(".")))
            return self.so_many_dice(Reference(name, *found.span()), found.start())
        found = _OPENING.match(self.lowered, self.at)
        if found and (name := _IN_RUSSIAN.get(found[1], found[1])) in FUNCTIONS:
            return self.so_many_dice(self.call(name, found), found.start())
        if found := POOL.match(self.text, self.at):
            return self.pool(found)
        if found := _NUMBER.match(self.text, self.at):
            self.at = found.end()
            return Constant(found[0], Fraction(found[0]) if found[1] else int(found[0]))
        raise self.surprise()

    def so_many_dice(self, size: Atom, start: int) -> Atom:
        """Read the dice whose number `size` gives, as in `(@agility)d6`. If none follow, return `size`."""
        head = self.peek() and POOL.match(self.text, self.at)
        if not head or head["count"] or not head["sides"]:
            return size
        if pools(size):
            raise Invalid("dice_of_dice", start=start, end=head.end())
        pool, self.last_pool_start = self.pool(head, size), start
        return pool

    def pool(self, head: re.Match[str], size: Node | None = None) -> Pool:
        self.last_pool_start = head.start()
        # "dexterity" with its `@` forgotten is no die.
        if not (head["count"] or head["sides"]) and self.text[head.end() : head.end() + 1].isalpha():
            raise self.surprise()
        try:
            pool, self.at = read_pool(head, size)
        except Invalid as mistake:
            mistake.values |= {"start": head.start(), "end": head.end()}
            raise
        # It stands for `d` and sounds like `k`, so `4к6к3` might drop three dice or keep them.
        if unclear := _DROP_OR_KEEP.search(self.lowered, head.end(), self.at):
            raise Invalid("dice_drop_or_keep", number=unclear[1], start=unclear.start(), end=unclear.end())
        return pool

    def listed(self, start: int, end: int, closing: str, *, several: bool = True) -> tuple[Node, ...]:
        """What stands between the opening bracket at this place and its `closing` one."""
        self.at, self.depth = end, self.depth + 1
        if self.depth > DEEPEST:
            raise Invalid("dice_too_deep", most=DEEPEST)
        arguments = [self.either()]
        while several and self.peek() == ",":
            self.at += 1
            arguments.append(self.either())
        if self.peek() != closing:
            unclosed = Invalid("dice_brackets", start=start, end=end)
            raise unclosed if self.peek() in ("", ")", "}") else self.surprise()
        self.at, self.depth = self.at + 1, self.depth - 1
        return tuple(arguments)

    def group(self) -> Group:
        start = self.at
        arguments = self.listed(start, start + 1, "}")
        keep = KEEP.match(self.text, self.at)
        if keep and len(arguments) > 1 and not _DROP_OR_KEEP.match(self.lowered, self.at):
            self.at = keep.end()
            kept, highest = read_keep(keep, len(arguments))
            if 1 <= kept <= len(arguments):
                return Group(keep[0], arguments, kept, highest)
        raise Invalid("dice_bad_group", example="{1d8, 1d6}kh1", start=start, end=self.at)

    def call(self, name: str, opening: re.Match[str]) -> Call:
        arguments = self.listed(*opening.span(), ")", several=bool(name))
        fewest, most = _ARGUMENTS.get(name, (1, 1))
        if not fewest <= len(arguments) <= most:
            example = {1: "1d6 / 2", 2: "1, 1d6 − 2", 3: "@hp < 5, 2d6, 1d6"}[fewest]
            raise Invalid(
                "dice_arguments", example=f"{opening[1]}({example})", start=opening.start(), end=self.at
            )
        return Call(name, arguments)

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while self.text.startswith(" ", self.at):
            self.at += 1
        return self.text[self.at : self.at + 1]

    def surprise(self) -> Invalid:
        if self.peek() == "]" or (self.peek() in (")", "}") and not self.depth):
            return Invalid("dice_brackets", start=self.at, end=self.at + 1)
        if self.peek() == "[":
            return Invalid("dice_bad_label", start=self.at, end=self.at + 1)
        word = _WORD.match(self.lowered, self.at)
        place: Json = {"start": self.at, "end": word.end() if word else self.at + 1}
        if re.search(r"[0-9] +$", self.text[: self.at]) and re.match(r"d *[0-9]", self.text[self.at :]):
            return Invalid("dice_spaced", **place)
        return Invalid("dice_unexpected", rest=self.written[self.at :][:20], **place)


def _ends_in_dice(node: Node) -> bool:
    if isinstance(node, Operation):
        return _ends_in_dice(node.right)
    if isinstance(node, Call) and node.name == "−":
        return _ends_in_dice(node.arguments[0])
    # Tens and ones make one number, which can only be compared.
    return isinstance(node, Pool) and not node.as_digits


def _successes(pool: Pool, relation: str, right: Node, total: str) -> Node:
    """A comparison after lone dice. With one die, counting it and comparing it are the same."""
    is_one_die = pool.kept == 1 and (pool.compounds or not pool.explodes)
    if pool.successes is not None:
        raise Invalid("dice_repeated_modifier", modifier=relation)
    if relation != "!=" and not references(right):
        if isinstance(right, Constant):
            text = f"{pool.text}{relation}{right.text}"
            label = ", ".join(filter(None, (pool.label, right.label)))
            return counted(replace(pool, text=text, label=label), relation, right.value)
        if not is_one_die and isinstance(right, Operation):
            # `6d6>=5 + 1` is one more success.
            return replace(right, left=_successes(pool, relation, right.left, total))
    if relation == "!=" or pools(right):
        if not is_one_die:
            raise Invalid("dice_compare_total", total=total)
    elif not references(right):
        counted(pool, relation, Calculator().value(right))
    return Operation(relation, pool, right) if is_one_die else Counting(pool, relation, right)


def as_a_total(expression: str) -> str | None:
    """If it counts the successes of several dice, how to compare their total instead."""
    tree = parse(expression)
    sign = _RELATION.search(LABEL.sub(lambda label: " " * len(label[0]), expression))
    counts = isinstance(tree, Counting) or (isinstance(tree, Pool) and tree.successes and tree.kept > 1)
    return f"({expression[: sign.start()].strip()}) {expression[sign.start() :]}" if counts and sign else None


@lru_cache(maxsize=2048)
def names_in(expression: str) -> tuple[str, ...]:
    """What its references name, each once."""
    return tuple(dict.fromkeys(reference.name for reference in references(parse(expression))))
