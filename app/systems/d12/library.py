"""What the GM's editors need to know about d12's cards."""

from app.engine.library.hints import Hints
from app.systems.d12.cards import FISTS

HINTS = Hints(
    limbs=(FISTS,),
    matters_for={
        "effects": ("ability", "potion", "goods", "weapon"),
        "ap": ("weapon", "shield", "ability"),
        "ranged": ("weapon",),
        "absorbs": ("shield",),
        **dict.fromkeys(("damage", "critical", "crit", "critical_effects"), ("weapon", "ability")),
        **dict.fromkeys(("target", "range", "check", "uses"), ("ability",)),
    },
    names_cards={"components": "component", "potion": "potion"},
    starts={"weapon": {"ap": 4, "damage": "1d6"}, "shield": {"ap": 2}, "ability": {"ap": 4}},
)
