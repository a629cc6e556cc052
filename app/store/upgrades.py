"""From each format to the next.

An upgrade takes a checkpoint's or an entry's body as plain data. It must not import today's models, which
will have moved on.
"""

from collections.abc import Callable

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


def _entities_2(kind: str, fields: Json | None) -> dict[str, Json | None]:
    """What an entity becomes, by kind."""
    if kind == "travel_rules" and fields:
        coins = {name: fields[name] for name in _COIN_RULES}
        rest = {name: value for name, value in fields.items() if name not in coins}
        return {kind: rest, "coin_rules": {"key": "", **coins}}
    return {kind: fields and _fields_2(kind, fields)}


def _to_2(body: Json) -> Json:
    if "entities" in body:
        return {**body, "entities": [new for old in body["entities"] for new in _entities_2(*old).items()]}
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
