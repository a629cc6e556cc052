"""Dice written inside a sentence, as in "1d4+1 wolves circle the camp"."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from itertools import islice

from app.engine.dice.notation import Rolled
from app.engine.dice.parser import parse
from app.engine.dice.tree import Node
from app.engine.kernel.refusal import why_not
from app.engine.kernel.text import Text, reworded

MOST_IN_A_TEXT = 20

# Stricter than a formula, since prose has its own `!` and brackets: a space ends what belongs to the dice.
_KEEP = r"(?:[kd][hl][0-9]{0,3}|[dд][0-9]{1,3})"
_MORE = r"(?:(?:min|мин)[0-9]{1,7}|!!(?!!)){0,2}"
_LABEL = r"(?:\[[^\[\](){}\n]{1,80}\](?!\())?"
_POOL = rf"[0-9]{{0,4}}[dкд](?:[0-9]{{1,7}}|%){_MORE}{_KEEP}?{_MORE}{_LABEL}"
_NUMBER = rf"[0-9]{{1,9}}(?:,000)*{_LABEL}"
_SIGN = " ?[-+−–*×xх] ?"
_ITEM = rf"(?>(?:{_POOL}|{_NUMBER})(?:{_SIGN}(?:{_POOL}|{_NUMBER})){{0,8}})"
_ITEMS = rf"(?=[^(){{}}]*[dкд][0-9%]){_ITEM}(?:, ?{_ITEM}){{1,8}}"
_DICE = rf"(?:{_POOL}|(?:(?:min|max|мин|макс)\({_ITEMS}\)|\{{{_ITEMS}\}}{_KEEP}){_LABEL})"
_SUM = rf"{_DICE}(?:{_SIGN}(?:{_DICE}|{_NUMBER})){{0,8}}"
DICE_IN_TEXT = re.compile(rf"(?<![\w/=#])(?:\({_SUM}\) ?[*×xх] ?[0-9]+|{_SUM})(?![0-9])", re.IGNORECASE)


def formula_of(found: re.Match[str]) -> str:
    return found[0].replace(",000", "000")


def dice_in(text: str) -> Iterator[re.Match[str]]:
    candidates = islice(DICE_IN_TEXT.finditer(text), MOST_IN_A_TEXT)
    return (found for found in candidates if _rolls(formula_of(found)))


def _rolls(formula: str) -> bool:
    return why_not(lambda: parse(formula)) is None


class ToldDice:
    """Rolls the dice of a text, once for all its languages, and writes each total beside its formula."""

    def __init__(self, text: Text, roll: Callable[[str], Rolled]) -> None:
        self._roll = roll
        self._rolled: dict[Node, list[Rolled]] = defaultdict(list)
        self.text = reworded(text, self._with_totals)
        self._unclaimed = {tree: deque(rolled) for tree, rolled in self._rolled.items()}

    def roll(self, formula: str) -> Rolled:
        """What the text already says for this formula, so that "1d4 (3) wolves" brings three."""
        told = self._unclaimed.get(parse(formula))
        return told.popleft() if told else self._roll(formula)

    def _with_totals(self, text: str) -> str:
        parts, end = [], 0
        used: dict[Node, int] = defaultdict(int)
        for found in dice_in(text):
            tree = parse(formula_of(found))
            if used[tree] == len(self._rolled[tree]):
                self._rolled[tree].append(self._roll(formula_of(found)))
            parts.append(f"{text[end : found.end()]} ({self._rolled[tree][used[tree]].total})")
            used[tree] += 1
            end = found.end()
        return "".join(parts) + text[end:]
