"""What the GM's editors need to know about d12's cards."""

from app.engine.kernel.values import Json
from app.engine.model.system import Hints
from app.systems.d12.cards import FISTS


def _is_idle(card: Json, name: str) -> bool:
    if card.get("type") != "ability" or name != "crit":
        return False
    # Only an attack's critical is harder to dodge. Any other must do something to be rolled for.
    is_attack = card.get("target") in ("foe", "foes") and card.get("check") in ("melee", "ranged")
    return not (is_attack or card.get("critical_effects") or card.get("critical") not in (None, "0"))


RELIED_ON = (
    "luck",
    "melee",
    "ranged",
    "dodge",
    "unbreakable_dodge",
    "blocking",
    "traveller",
    "cooking",
    "alchemy",
    "smithing",
    "max_hp",
    "max_ap",
    "initiative",
    "accuracy",
    "will",
    "armour",
    "crit",
)  # fmt: skip

HINTS = Hints(
    limbs=(FISTS,),
    relies_on=RELIED_ON,
    matters_for={
        "ap": ("weapon", "shield", "ability"),
        "ranged": ("weapon",),
        "absorbs": ("shield",),
        **dict.fromkeys(("damage", "critical", "crit", "critical_effects"), ("weapon", "ability")),
    },
    names_cards={"components": "component", "potion": "potion"},
    is_idle=_is_idle,
    starts={"weapon": {"ap": 4, "damage": "1d6"}, "shield": {"ap": 2}, "ability": {"ap": 4}},
)
