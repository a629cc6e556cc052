"""The least and the most that a formula can come to, found without rolling it."""

from collections.abc import Iterable
from dataclasses import replace

from app.engine.dice.tree import (
    ARITHMETIC,
    FUNCTIONS,
    MOST_EXPLOSIONS,
    TESTS,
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
    overlap,
)
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import LARGEST

Ends = tuple[Exact, Exact]


def bounds(node: Node, lookup: Lookup) -> Ends:
    """No die appears twice in a formula, so the ends of each part give the ends of the whole."""
    match node:
        case Constant():
            return node.value, node.value
        case Reference():
            return lookup(node.name), lookup(node.name)
        case Pool():
            return _of_pool(node.sized(lookup))
        case Counting():
            return _of_pool(node.against(Calculator(lookup).value(node.number)).sized(lookup))
        case Call():
            return _of_call(node.name, [bounds(argument, lookup) for argument in node.arguments])
        case Group():
            lows, highs = zip(*(bounds(argument, lookup) for argument in node.arguments), strict=True)
            return node.total(lows), node.total(highs)
        case Operation():
            return _of_operation(node.sign, bounds(node.left, lookup), bounds(node.right, lookup))


def require_safe(node: Node) -> Ends | None:
    """Refuse what could divide by zero or grow too large. What depends on a reference has no ends yet."""
    match node:
        case Reference():
            return None
        case Counting():
            require_safe(node.pool)
            require_safe(node.number)
            return None
        case Pool(size=size) if size:
            require_safe(size)
            require_safe(replace(node, size=None))
            return None
        case Call():
            arguments = [require_safe(argument) for argument in node.arguments]
            return _of_call(node.name, list(filter(None, arguments))) if all(arguments) else None
        case Group():
            arguments = [require_safe(argument) for argument in node.arguments]
            if not all(arguments):
                return None
            ends = _ends(sum(node.best(side)) for side in zip(*filter(None, arguments), strict=True))
        case Operation():
            left, right = require_safe(node.left), require_safe(node.right)
            if node.sign == "/" and right and right[0] <= 0 <= right[1]:
                raise Invalid("dice_division_by_zero")
            if not (left and right):
                return None
            if node.sign in TESTS:
                return _of_operation(node.sign, left, right)
            ends = _ends(ARITHMETIC[node.sign](one, other) for one in left for other in right)
        case _:
            ends = bounds(node, no_references)
    if ends[0] < -LARGEST or ends[1] > LARGEST:
        raise Invalid("dice_too_large", most=LARGEST)
    return ends


def _ends(values: Iterable[Exact]) -> Ends:
    found = list(values)
    return min(found), max(found)


def _of_operation(sign: str, left: Ends, right: Ends) -> Ends:
    if sign in ("=", "!=") and max(left[0], right[0]) <= min(left[1], right[1]):
        return (0, 1) if len({*left, *right}) > 1 else (int(sign == "="),) * 2
    # A divisor that crosses zero does its worst beside it.
    inside = [it for it in (-1, 0, 1) if sign == "/" and right[0] < it < right[1]]
    return _ends(operate(sign, one, other) for one in left for other in (*right, *inside))


def _of_call(name: str, arguments: list[Ends]) -> Ends:
    if name == "if":
        test, then, otherwise = arguments
        return _ends(end for it in test for end in (then if it > 0 else otherwise))
    ends = [FUNCTIONS[name](*side) for side in zip(*arguments, strict=True)]
    return _ends([*ends, 0] if name == "abs" and arguments[0][0] < 0 < arguments[0][1] else ends)


def _of_pool(pool: Pool) -> Ends:
    if pool.as_digits:
        return 11 * pool.faces.start, 11 * pool.top
    barred = pool.reroll_always
    low = barred.stop if pool.faces.start in barred else pool.faces.start
    high = barred.start - 1 if pool.top in barred else pool.top
    explosions = MOST_EXPLOSIONS if pool.explodes and high == pool.top else 0
    least, most = pool.worth(low), pool.worth(high, explosions)
    if pool.successes is not None:
        # Successes are one stretch of numbers, so if both ends meet it, all do.
        least, most = min(least, most), max(most, _can_succeed(pool, pool.successes, explosions))
    return pool.kept * least, pool.kept * most


def _can_succeed(pool: Pool, successes: range, explosions: int) -> int:
    """1 if a die can come to rest on a success."""
    if pool.minimum is not None and pool.minimum in successes:
        successes = range(pool.faces.start, successes.stop)
    for done in range(explosions + 1 if pool.compounds else 1):
        resting = pool.faces[:-1] if pool.compounds and done < explosions else pool.faces
        hits = overlap(resting, range(successes.start - done * pool.top, successes.stop - done * pool.top))
        if len(hits) > len(overlap(hits, pool.reroll_always)):
            return 1
    return 0
