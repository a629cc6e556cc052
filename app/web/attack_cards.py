"""Gathering the events of one attack, which may span the defender's answers, into one card of the log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.engine.kernel.values import Json
from app.web.shared_lines import with_shared_lines

# What an attack may lead to, for the attacker or the target.
PARTS = frozenset({
    "critical", "dodge", "block", "push", "damage", "died", "downed", "stroke_earned", "check", "resisted",
    "effect_damage", "condition_began", "ap_lost", "actions_lost", "actions_changed", "madness",
})  # fmt: skip
# What an answer to the attack begins with.
ANSWERS = ("dodge", "block", "damage")
# After these, an attack that was never answered is over.
ENDINGS = ("turn", "ability_used", "fight_ended")
# No card reaches back past one of these.
BOUNDS = frozenset(("attack", *ENDINGS))


@dataclass
class AttackCard:
    """A later card with the same `id` takes the place of an earlier one."""

    id: str
    events: list[Json]

    def takes(self, event: Json, *, follows_on: bool) -> bool:
        attack, whose = self.events[0], (event.get("character") or {}).get("key")
        if any(event.get(mark) != attack.get(mark) for mark in ("undone", "private")):
            return False
        if follows_on:
            return event["type"] in PARTS and whose in (attack["character"]["key"], attack["target"]["key"])
        is_over = any(
            it["type"] == "damage" or (it["type"] == "dodge" and it["success"]) for it in self.events
        )
        return (
            attack["success"]
            and not is_over
            and event["type"] in ANSWERS
            and whose == attack["target"]["key"]
        )


def last_seq(line: Json | AttackCard) -> int:
    seq: int = (line.events[-1] if isinstance(line, AttackCard) else line)["seq"]
    return seq


def may_continue(events: Sequence[Json]) -> bool:
    """Whether an entry with these events may belong to an attack in an earlier one."""
    return bool(events) and events[0]["type"] in ANSWERS


def gathered(events: Iterable[Json]) -> list[Json | AttackCard]:
    """A card stands where its last event does."""
    lines: list[Json | AttackCard] = []
    card, attacks = None, Counter[int]()
    for event in events:
        if event["type"] == "attack":
            attacks[event["seq"]] += 1
            lines.append(card := AttackCard(f"{event['seq']}-{attacks[event['seq']]}", [event]))
        elif card and card.takes(event, follows_on=last_seq(card) == event["seq"] and lines[-1] is card):
            card.events.append(event)
            if lines[-1] is not card:
                lines = [*(line for line in lines if line is not card), card]
        else:
            lines.append(event)
            card = None if event["type"] in ENDINGS else card
    return with_shared_lines(lines)
