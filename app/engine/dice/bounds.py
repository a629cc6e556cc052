"""The least and the most that a formula can come to, found without rolling it."""

from app.engine.dice.tree import (
    FUNCTIONS,
    MOST_EXPLOSIONS,
    OPERATIONS,
    Call,
    Constant,
    Exact,
    Node,
    Operation,
    Pool,
    overlap,
)
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.values import LARGEST


def bounds(node: Node) -> tuple[Exact, Exact]:
    """No die appears twice in a formula, so the ends of each part give the ends of the whole."""
    ends: list[Exact]
    match node:
        case Constant():
            ends = [node.value]
        case Pool():
            ends = [node.kept * end for end in _one_die(node)]
        case Call():
            ends = [FUNCTIONS[node.name](end) for end in bounds(node.inner)]
        case Operation():
            left, right = bounds(node.left), bounds(node.right)
            if node.sign == "/" and right[0] <= 0 <= right[1]:
                raise Invalid("dice_division_by_zero")
            ends = [OPERATIONS[node.sign](one, other) for one in left for other in right]
    if min(ends) < -LARGEST or max(ends) > LARGEST:
        raise Invalid("dice_too_large", most=LARGEST)
    return min(ends), max(ends)


def _one_die(pool: Pool) -> tuple[int, int]:
    barred = pool.reroll_always
    low = barred.stop if pool.faces.start in barred else pool.faces.start
    high = barred.start - 1 if pool.top in barred else pool.top
    throws = 1 + MOST_EXPLOSIONS if pool.explodes and high == pool.top else 1
    if pool.successes is None:
        return low, high * throws
    hits = len(pool.successes) - len(overlap(pool.successes, barred))
    return int(hits == pool.standing_faces), throws if high in pool.successes else int(hits > 0)
