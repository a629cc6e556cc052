"""Reading one pool of dice, such as `4d6dl1`, with what is written after its sides."""

import re
from dataclasses import replace

from app.engine.dice.tree import Exact, Node, Pool
from app.engine.kernel.refusal import Invalid

MOST_DICE = 1000
# Of a pool whose number of dice is worked out.
MOST_SIZED = 100
MOST_SIDES = 1_000_000

POOL = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)?")
_COMPARISON = r"(?P<relation>>=|<=|>|<|=)"
_MODIFIERS = {
    "keep": re.compile(r"(?P<how>kh|kl|dh|dl|k)(?P<number>[0-9]*)"),
    "reroll": re.compile(rf"r(?P<how>[or]?){_COMPARISON}?(?P<number>[0-9]*)"),
    "explode": re.compile("!"),
    # One that ends the pool is left to the parser, which can see what stands on both sides of it.
    "count": re.compile(rf" *{_COMPARISON} *(?P<number>[0-9]+)(?=[!kr]|d[hl])"),
}


def read_pool(head: re.Match[str], size: Node | None = None) -> tuple[Pool, int]:
    """The pool that starts with this match of `POOL`, and where it ends."""
    pool, end = _plain(head), head.end()
    if size:
        pool = replace(pool, text=pool.text.removeprefix("1"), count=MOST_SIZED, kept=MOST_SIZED, size=size)
    seen = set()
    while modifier := _modifier_at(head.string, end):
        kind, found = modifier
        if kind in seen:
            raise Invalid("dice_repeated_modifier", modifier=found[0].strip())
        seen.add(kind)
        pool, end = (
            _modified(replace(pool, text=pool.text + found[0].replace(" ", "")), kind, found),
            found.end(),
        )
    if not pool.standing_faces:
        raise Invalid("dice_endless_reroll", dice=pool.text)
    if pool.explodes and pool.standing_faces == 1 and pool.top not in pool.reroll_always:
        raise Invalid("dice_endless_explosion", dice=pool.text)
    return pool, end


def _plain(head: re.Match[str]) -> Pool:
    count, sides = int(head["count"] or 1), head["sides"]
    if sides is None:
        raise Invalid("dice_sides_missing")
    if count == 0:
        raise Invalid("dice_none", dice=head[0])
    if sides == "f":
        return Pool(f"{count}dF", count, range(-1, 2), kept=count)
    top = 100 if sides in ("%", "00") else int(sides)
    if not 1 <= top <= MOST_SIDES:
        raise Invalid("dice_bad_sides", dice=head[0], most=MOST_SIDES)
    return Pool(f"{count}d{top}", count, range(1, top + 1), kept=count)


def _modifier_at(text: str, start: int) -> tuple[str, re.Match[str]] | None:
    for kind, pattern in _MODIFIERS.items():
        if found := pattern.match(text, start):
            return kind, found
    return None


def _modified(pool: Pool, kind: str, found: re.Match[str]) -> Pool:
    if kind == "keep":
        number, how = int(found["number"] or 1), found["how"]
        kept = pool.count - number if how.startswith("d") else number
        if not 1 <= kept <= pool.count:
            raise Invalid("dice_bad_keep", dice=pool.text, count=pool.count)
        return replace(pool, kept=kept, keeps_highest=how in ("k", "kh", "dl"), keeps_so_many=how[0] == "k")
    if kind == "explode":
        if pool.faces.start < 1:
            raise Invalid("dice_fate_explosion")
        return replace(pool, explodes=True)
    if kind == "count":
        return counted(pool, found["relation"], int(found["number"]))
    if not found["how"]:
        raise Invalid("dice_bare_reroll", condition=found[0][1:] or "1")
    if not found["number"]:
        raise Invalid("dice_reroll_what", dice=pool.text)
    if found["how"] == "o":
        return replace(pool, reroll_once=_faces_that(pool, found))
    return replace(pool, reroll_always=_faces_that(pool, found))


def _faces_that(pool: Pool, condition: re.Match[str]) -> range:
    return pool.faces_that(condition["relation"] or "=", int(condition["number"]))


def counted(pool: Pool, relation: str, number: Exact) -> Pool:
    """One that no face can meet was surely meant to compare the total."""
    if not (successes := pool.faces_that(relation, number)):
        dice = re.split("[<>=]", pool.text)[0]
        raise Invalid("dice_cannot_succeed", dice=dice, total=f"({dice}) {relation} {number}")
    return replace(pool, successes=successes)
