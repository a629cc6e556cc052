"""Reading one pool of dice, such as `4d6dl1`, with what is written after its sides."""

import re
from dataclasses import replace

from app.engine.dice.tree import Exact, Node, Pool, those_that
from app.engine.kernel.refusal import Invalid

MOST_DICE = 1000
# Of a pool whose number of dice is worked out.
MOST_SIZED = 100
MOST_SIDES = 1_000_000

POOL = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)?")
_COMPARISON = r"(?P<relation>>=|<=|>|<|=)"
KEEP = re.compile(r"(?P<how>kh|kl|dh|dl|k|d(?=[0-9]))(?P<number>[0-9]*)")
# In the order in which they apply.
_MODIFIERS = {
    "reroll": re.compile(rf"r(?P<how>[or]?){_COMPARISON}?(?P<number>[0-9]*)"),
    "explode": re.compile("!!?"),
    "minimum": re.compile(r"(?:min|мин)(?P<number>[0-9]*)"),
    "keep": KEEP,
    # One that ends the pool is left to the parser, which can see what stands on both sides of it.
    "count": re.compile(rf" *{_COMPARISON} *(?P<number>[0-9]+)(?=[!kr]|d[hl]|min|мин)"),
}


def read_pool(head: re.Match[str], size: Node | None = None) -> tuple[Pool, int]:
    """The pool that starts with this match of `POOL`, and where it ends."""
    if head[0] == "d66" and not size:
        return _tens_and_ones(head), head.end()
    pool, end = _plain(head), head.end()
    if size:
        text = pool.text if pool.text == "1d66" else pool.text.removeprefix("1")
        pool = replace(pool, text=text, count=MOST_SIZED, kept=MOST_SIZED, size=size)
    written: dict[str, re.Match[str]] = {}
    while modifier := _modifier_at(head.string, end):
        kind, found = modifier
        if kind in written:
            raise Invalid("dice_repeated_modifier", modifier=found[0].strip())
        written[kind], end = found, found.end()
    pool = replace(
        pool, text=pool.text + head.string[head.end() : end].replace(" ", "").replace("мин", "min")
    )
    for kind in filter(written.__contains__, _MODIFIERS):
        pool = _modified(pool, kind, written[kind])
    if not pool.standing_faces:
        raise Invalid("dice_endless_reroll", dice=pool.text)
    if pool.explodes and pool.standing_faces == 1 and pool.top not in pool.reroll_always:
        raise Invalid("dice_endless_explosion", dice=pool.text)
    return pool, end


def _tens_and_ones(head: re.Match[str]) -> Pool:
    # `d66 != 11` compares, with or without its spaces.
    if _modifier_at(head.string, head.end()) and not head.string.startswith("!=", head.end()):
        raise Invalid("dice_d66_modified")
    return Pool("d66", 2, range(1, 7), kept=2, as_digits=True)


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


def read_keep(found: re.Match[str], count: int) -> tuple[int, bool]:
    """By this match of `KEEP`, how many of `count` are kept, and whether they are the highest."""
    number, how = int(found["number"] or 1), found["how"]
    return count - number if how.startswith("d") else number, how in ("k", "kh", "d", "dl")


def _modified(pool: Pool, kind: str, found: re.Match[str]) -> Pool:
    if kind == "keep":
        kept, highest = read_keep(found, pool.count)
        if not 1 <= kept <= pool.count:
            raise Invalid("dice_bad_keep", dice=pool.text, count=pool.count)
        return replace(pool, kept=kept, keeps_highest=highest, keeps_so_many=found[0].startswith("k"))
    if kind == "explode":
        if pool.faces.start < 1:
            raise Invalid("dice_fate_explosion")
        return replace(pool, explodes=True, compounds=found[0] == "!!")
    if kind == "minimum":
        if not found["number"] or int(found["number"]) > pool.top:
            raise Invalid("dice_bad_minimum", dice=pool.text, most=pool.top)
        return replace(pool, minimum=int(found["number"]))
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
    return those_that(pool.faces, condition["relation"] or "=", int(condition["number"]))


def counted(pool: Pool, relation: str, number: Exact) -> Pool:
    """One that no face can meet was surely meant to compare the total."""
    if not (successes := those_that(pool.reach, relation, number)):
        dice = re.split("[<>=]", pool.text)[0]
        raise Invalid("dice_cannot_succeed", dice=dice, total=f"({dice}) {relation} {number}")
    return replace(pool, successes=successes)
