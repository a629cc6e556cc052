"""What the GM's editors need to know about d20's cards."""

from app.engine.model.system import Hints
from app.systems.d20.cards import FISTS, KICK

RELIED_ON = (
    "strength",
    "dexterity",
    "perception",
    "unarmed",
    "dodge",
    "reflexes",
    "weightlifting",
    "traveller",
    "cooking",
    "max_hp",
    "ac",
    "luck",
)  # fmt: skip

HINTS = Hints(
    limbs=(FISTS, KICK),
    relies_on=RELIED_ON,
    matters_for={
        "ac": ("shield",),
        "ammunition": ("weapon",),
        **dict.fromkeys(("skill", "multiplier", "size", "actions"), ("weapon", "shield")),
    },
    names_cards={"ammunition": "ammunition"},
    lacks=("component",),
    # B14: nobody dodges a shot.
    is_idle=lambda card, name: name == "size" and bool(card.get("ammunition")),
    starts={"weapon": {"skill": "blades"}, "shield": {"skill": "shields"}},
)
