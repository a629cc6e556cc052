"""What a card says here beyond its name and price, and what a fighter has to strike with."""

from app.engine.dice.notation import Formula
from app.engine.kernel.text import Translated
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.system import Hints

# The card of whoever holds no weapon, if the library has one.
FISTS = "fists"


class CustomCard(Card):
    # What `@weapon` rolls.
    damage: Formula = "0"
    # It reaches anyone in sight, unless `range` sets a limit.
    ranged: bool = False


BARE_HANDS = CustomCard(
    key=FISTS, type="weapon", name=Translated({"en": "Attack", "ru": "Атака"}), icon="fist"
)


def weapons(state: State, character: Character) -> list[CustomCard]:
    """Main hand first."""
    held = {item.card: state.get(CustomCard, item.card) for item in character.hands}
    fists = state.find(CustomCard, FISTS)
    unarmed = fists if fists and fists.type == "weapon" and not fists.retired else BARE_HANDS
    return [card for card in held.values() if card.type == "weapon"] or [unarmed]


HINTS = Hints(
    limbs=(),
    relies_on=("max_hp",),
    matters_for={"damage": ("weapon",), "ranged": ("weapon",), "range": ("weapon", "ability")},
    names_cards={},
    lacks=("component", "critical", "quality"),
    starts={"weapon": {"damage": "1d6"}},
    looks_for={
        ("card", FISTS): Translated({"en": "Fists", "ru": "Кулаки"}),
        ("stat", "luck"): Translated({"en": "Luck", "ru": "Удача"}),
        ("stat", "traveller"): Translated({"en": "Traveller", "ru": "Путешественник"}),
        ("stat", "darkvision"): Translated({"en": "Darkvision", "ru": "Ночное зрение"}),
        ("stat", "cooking"): Translated({"en": "Cooking", "ru": "Кулинария"}),
    },
)
