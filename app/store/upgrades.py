"""From each format to the next.

An upgrade takes a checkpoint's or an entry's body as plain data. It must not import today's models, which
will have moved on.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from app.engine.kernel.values import Json

_COIN_RULES = ("copper_per_silver", "silver_per_gold", "copper_grams", "silver_grams", "gold_grams")


def _event_2(event: Json) -> Json:
    """An event is stored whole, and its type says which fields are secret."""
    data, secret = event["data"], event["secret"] or {}
    watched = {"watched": data["path"]} if event["type"] == "moved" and secret else {}
    return {"type": event["type"], "data": {**data, **secret, **watched}, "audience": event["audience"]}


def _door_key(ends: list[float]) -> str:
    return "d" + "-".join(str(round(at * 1000)) for at in ends)


def _fields_2(kind: str, fields: Json) -> Json:
    match kind:
        case "field":
            return {name: value for name, value in fields.items() if name != "revision"}
        case "walls":
            doors = [{"key": _door_key(ends), "ends": ends} for its, ends in fields["walls"] if its == "door"]
            return {
                **fields,
                "walls": [wall for wall in fields["walls"] if wall[0] != "door"],
                "doors": doors,
            }
        case "survey":
            return fields | {
                name: sorted(map(_door_key, fields[name])) for name in ("open_doors", "left_open")
            }
    return fields


_FORMULAS = ("amount", "damage", "critical", "count", "food", "money", "die")
_COUNT = r"\s?(>=|<=|[≥≤><=])\s?([0-9]+)"
_OTHER = r"(?:k[hl]?|[dкд][hl])[0-9]*|r[or](?:>=|<=|[≥≤><=])?[0-9]+|!"
_COUNTED = re.compile(rf"([0-9]*[dкд]([0-9]+|%|f|ф)(?:{_OTHER})*+){_COUNT}((?:{_OTHER})*)", re.IGNORECASE)


_D66 = re.compile("(?<![0-9])(?=[dкд]66(?![0-9]))", re.IGNORECASE)


def _formula_2(formula: str) -> str:
    """`d66` had 66 sides."""
    formula = _D66.sub("1", formula)
    return _comparisons_2(formula) if re.search("[<>=≥≤]", formula) else formula


def _comparisons_2(formula: str) -> str:
    """A comparison belonged to the dice just before it, and one that no face could meet counted 0."""

    def bracketed(found: re.Match[str]) -> str:
        dice, sides, relation, number, more = found.groups()
        low, high = (-1, 1) if sides.lower() in "fф" else (1, 100 if sides in ("%", "00") else int(sides))
        n = int(number)
        meets = {">": high > n, ">=": high >= n, "<": low < n, "<=": low <= n, "=": low <= n <= high}
        if not meets[relation.replace("≥", ">=").replace("≤", "<=")]:
            return f"(0*{dice}{more})"
        return found[0] if found[0] == found.string else f"({found[0]})"

    return _COUNTED.sub(bracketed, " ".join(formula.split()))


# The fields that hold a table's outcomes, and the dice that format 1 found in their stories.
_OUTCOMES = ("rows", "row", "success", "failure")
_POOL = r"[0-9]{0,4}[dкд](?:[0-9]{1,7}|%)(?:[kd][hl][0-9]{0,3})?"
_SUM = rf"{_POOL}(?: ?[-+−–*×xх] ?(?:{_POOL}|[0-9]{{1,9}}(?:,000)*)){{0,8}}"
_IN_A_STORY = re.compile(
    rf"(?<![\w/=#])(?:\({_SUM}\) ?[*×xх] ?[0-9]+|{_SUM})(?![0-9])"
    r"(?=(?P<drop>[dд][0-9])|(?P<more>(?:min|мин)[0-9]|!!(?!!)|\[)|)",
    re.IGNORECASE,
)
_LIST_OF_DICE = re.compile(
    r"(?:(?:min|max|мин|макс)\(|\{(?=[^{}]*\}[kdд]))(?=[^(){}]*,)(?=[^(){}]*[dкд][0-9%])(?! )", re.IGNORECASE
)
_MOST_IN_A_STORY = 20
_LONGEST_STORY = 20_000


def _story_2(story: str | dict[str, str]) -> str | dict[str, str]:
    """`d66` had 66 sides, and what is now notation beside the dice was prose, so it is set apart."""
    if isinstance(story, dict):
        return {language: str(_story_2(written)) for language, written in story.items()}

    def apart(found: re.Match[str]) -> str:
        # After a space, `d1` would be a die of its own.
        return _D66.sub("1", found[0]) + ("_" if found["drop"] else " " if found["more"] else "")

    rewritten = _LIST_OF_DICE.sub(r"\g<0> ", _IN_A_STORY.sub(apart, story, _MOST_IN_A_STORY))
    # One that outgrew its field would keep the whole campaign from opening.
    return rewritten if len(rewritten) <= _LONGEST_STORY else story


def _formulas_2(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        fields = {key: _formulas_2(part, key) for key, part in value.items()}
        has_story = name in _OUTCOMES and "text" in fields
        return {**fields, "text": _story_2(fields["text"])} if has_story else fields
    if isinstance(value, list):
        return [_formulas_2(part, name) for part in value]
    return _formula_2(value) if name in _FORMULAS and isinstance(value, str) else value


@cache
def _stats_2() -> Json:
    """By system, the stats and talents that were in the code, and what dungeons need. `rules/` moves on."""
    found: Json = json.loads(Path(__file__).with_name("stats_of_format_1.json").read_text(encoding="utf-8"))
    return found


def _entities_2(kind: str, fields: Json | None) -> dict[str, Json | None]:
    """What an entity becomes, by kind."""
    if kind == "travel_rules" and fields:
        coins = {name: fields[name] for name in _COIN_RULES}
        rest = {name: value for name, value in fields.items() if name not in coins}
        return {kind: rest, "coin_rules": {"key": "", **coins}}
    if kind in ("card", "monster", "table", "quest", "character", "decision"):
        return {kind: _formulas_2(fields)}
    return {kind: fields and _fields_2(kind, fields)}


def _to_2(body: Json) -> Json:
    if "entities" in body:
        entities = [new for old in body["entities"] for new in _entities_2(*old).items()]
        is_d12 = any(kind == "system_rules" and "will_divisor" in (fields or ()) for kind, fields in entities)
        added = [*_stats_2()["d12" if is_d12 else "d20"], ("health_rules", {"key": "", "at_zero": "dead"})]
        return {**body, "entities": [*entities, *added]}
    changes = []
    for kind, key, *values in body["changes"]:
        before, after = (_entities_2(kind, fields) for fields in values)
        changes += [[new, key, before.get(new), after.get(new)] for new in {**before, **after}]
    return {
        **body,
        # An undo took back all of its action. Of these seqs, only the action's own count.
        "reverts": list(range(body["action"], body["seq"])) if body["command"]["type"] == "undo" else [],
        "events": [_event_2(event) for event in body["events"]],
        "changes": [change for change in changes if change[2] != change[3]],
    }


UPGRADES: tuple[Callable[[Json], Json], ...] = (_to_2,)
