"""What the GM's editors need to know about d20's cards."""

from app.engine.model.system import Hints
from app.systems.d20.cards import FISTS, KICK

HINTS = Hints(
    limbs=(FISTS, KICK),
    matters_for={
        "effects": ("potion", "goods", "weapon"),
        "ac": ("shield",),
        "ammunition": ("weapon",),
        **dict.fromkeys(("skill", "multiplier", "size", "actions"), ("weapon", "shield")),
    },
    names_cards={"ammunition": "ammunition"},
    lacks=("ability", "component", "madness"),
    # B14: nobody dodges a shot.
    is_idle=lambda card, name: name == "size" and bool(card.get("ammunition")),
    starts={"weapon": {"skill": "blades"}, "shield": {"skill": "shields"}},
)
