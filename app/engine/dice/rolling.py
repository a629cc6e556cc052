"""Rolling a tree, with a record of what became of each die."""

from dataclasses import dataclass, field
from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.dice.pools import MOST_DICE
from app.engine.dice.tree import (
    FUNCTIONS,
    MOST_EXPLOSIONS,
    Calculator,
    Call,
    Constant,
    Counting,
    Exact,
    Group,
    Labelled,
    Lookup,
    Node,
    Operation,
    Pool,
    Reference,
    pools,
)
from app.engine.kernel.dice_source import Dice, Roll
from app.engine.kernel.refusal import Invalid

# The parser bounds the average number of throws. This bounds the unluckiest run as well.
MOST_THROWS = 30 * MOST_DICE


@dataclass
class Throw:
    face: int
    # Any of: entered, rerolled, exploded, compounded, raised, dropped, success.
    marks: list[str] = field(default_factory=list)
    # What the dice showed, if `face` was made of it by raising or compounding.
    thrown: tuple[int, ...] = ()

    def told(self) -> "ThrowFields":
        told: ThrowFields = {"face": self.face, "marks": self.marks}
        return {**told, "thrown": list(self.thrown)} if self.thrown else told


class ThrowFields(TypedDict):
    face: int
    marks: list[str]
    thrown: NotRequired[list[int]]


class Reading(TypedDict):
    """A stretch of a formula's text. A pool has its dice too, and a reference its `value`."""

    text: str
    sides: NotRequired[int]
    throws: NotRequired[list[ThrowFields]]
    value: NotRequired[int]
    # What a reference names, as in `strength` or `target.armour`.
    reference: NotRequired[str]
    # The part is a label, which is the roller's own text and no notation.
    label: NotRequired[str]
    # It belongs to a sum that its group did not keep.
    dropped: NotRequired[bool]


class Roller(Calculator):
    """`reading` is the formula again from left to right, with the throws beside each pool."""

    def __init__(self, dice: Dice, lookup: Lookup) -> None:
        super().__init__(lookup)
        self._dice = dice
        self.rolls: list[Roll] = []
        self.reading: list[Reading] = []
        # Of each comparison, by its node's id.
        self.margins: dict[int, Exact] = {}
        # Whether more text may join the last part of the reading.
        self._is_writing = False

    def value(self, node: Node) -> Exact:
        value = self._unlabelled(node)
        self._label(node)
        return value

    def _label(self, node: Node) -> None:
        if isinstance(node, Labelled) and node.label:
            self._add({"text": f"[{node.label}]", "label": node.label})

    def _unlabelled(self, node: Node) -> Exact:
        match node:
            case Constant():
                self._write(node.text)
                return node.value
            case Reference():
                value = self.lookup(node.name)
                self._add({"text": f"@{node.name}", "reference": node.name, "value": value})
                return value
            case Pool():
                return self._pool(node)
            case Counting():
                successes = self._pool(node.against(Calculator(self.lookup).value(node.number)))
                self._label(node.pool)
                self._write(f" {node.relation} ")
                throws = next(part["throws"] for part in reversed(self.reading) if "throws" in part)
                number = self.value(node.number)
                if len(throws) == 1:
                    self._compared(node, node.relation, throws[0]["face"], number)
                return successes
            case Operation():
                left = self.value(node.left)
                self._write(f" {node.sign} ")
                self._compared(node, node.sign, left, right := self.value(node.right))
                return self.operate(node.sign, left, right)
            case Call():
                return self._call(node)
            case Group():
                return self._group(node)

    def _compared(self, node: Node, sign: str, left: Exact, right: Exact) -> None:
        if sign[0] in "<>":
            self.margins[id(node)] = left - right if sign[0] == ">" else right - left

    def _call(self, call: Call) -> Exact:
        if call.name == "if" and not pools(call.arguments[0]):
            # Nothing was rolled to choose, so only what applies is worth reading.
            chooser = Calculator(self.lookup)
            branch = call.arguments[1 if chooser.value(call.arguments[0]) > 0 else 2]
            self.divided_by_zero |= chooser.divided_by_zero
            return self.value(Call("", (branch,)) if isinstance(branch, Operation) else branch)
        opening, closing = {"−": ("−", ""), "not": ("not ", "")}.get(call.name, (f"{call.name}(", ")"))
        self._write(opening)
        values: list[Exact] = []
        for place, argument in enumerate(call.arguments):
            self._write(", " if place else "")
            # The dice of the branch that is not taken stay in the bag.
            if call.name == "if" and place and (place == 1) != (values[0] > 0):
                self._write("…")
                values.append(0)
            else:
                values.append(self.value(argument))
        self._write(closing)
        return FUNCTIONS[call.name](*values)

    def _group(self, group: Group) -> Exact:
        values, stretches = [], []
        for place, argument in enumerate(group.arguments):
            self._add({"text": ", " if place else "{"})
            start = len(self.reading)
            values.append(self.value(argument))
            stretches.append(self.reading[start:])
        self._add({"text": "}" + group.text})
        kept = group.places_kept(values)
        for place, parts in enumerate(stretches):
            for part in parts if place not in kept else ():
                part["dropped"] = True
        return group.total(values)

    def _add(self, part: Reading) -> None:
        self.reading.append(part)
        self._is_writing = False

    def _write(self, text: str) -> None:
        if self._is_writing:
            self.reading[-1]["text"] += text
        elif text:
            self.reading.append({"text": text})
            self._is_writing = True

    def _pool(self, pool: Pool) -> int:
        size, pool = pool.size, pool.sized(self.lookup)
        if size:
            self.value(size)
            self._write(" × ")
        throws: list[Throw] = []
        dice = [self._die(pool, throws) for _ in range(pool.count)]
        dice.sort(key=lambda die: sum(throw.face for throw in die), reverse=pool.keeps_highest)
        kept = [throw for die in dice[: pool.kept] for throw in die]
        for die in dice[pool.kept :]:
            for throw in die:
                throw.marks.append("dropped")
        for throw in kept:
            if pool.successes and throw.face in pool.successes:
                throw.marks.append("success")
        value = sum(pool.worth(throw.face) for throw in kept)
        if pool.as_digits:
            value = 10 * throws[0].face + throws[1].face
        told = [throw.told() for throw in throws]
        self._add({"text": pool.text, "sides": len(pool.faces), "throws": told, "value": value})
        return value

    def _die(self, pool: Pool, throws: list[Throw]) -> list[Throw]:
        """A die and its explosions, which are kept or dropped together."""
        first = len(throws)
        chain = [self._standing(pool, throws)]
        while pool.explodes and chain[-1].face == pool.top and len(chain) <= MOST_EXPLOSIONS:
            chain[-1].marks.append("exploded")
            chain.append(self._standing(pool, throws))
        if pool.compounds and len(chain) > 1:
            chain = [_compounded(chain)]
            throws[first:] = [*(throw for throw in throws[first:] if "rerolled" in throw.marks), *chain]
        for throw in chain:
            if (raised := pool.raised(throw.face)) != throw.face:
                throw.face, throw.thrown = raised, (throw.face,)
                throw.marks.append("raised")
        return chain

    def _standing(self, pool: Pool, throws: list[Throw]) -> Throw:
        """Throw one die, and again for as long as the pool's rerolls ask."""
        throws.append(self._throw(pool))
        again = pool.reroll_once or pool.reroll_always
        while throws[-1].face in again:
            throws[-1].marks.append("rerolled")
            throws.append(self._throw(pool))
            again = pool.reroll_always
        return throws[-1]

    def _throw(self, pool: Pool) -> Throw:
        if len(self.rolls) >= MOST_THROWS:
            raise Invalid("dice_too_many", most=MOST_DICE)
        die = self._dice.roll(len(pool.faces))
        self.rolls.append(die)
        return Throw(pool.faces[die.face - 1], ["entered"] if die.entered else [])


def _compounded(chain: list[Throw]) -> Throw:
    faces = tuple(throw.face for throw in chain)
    return Throw(
        sum(faces), ["entered", "compounded"] if "entered" in chain[0].marks else ["compounded"], faces
    )
