"""A card says what a thing is; an item is some of that thing in someone's hands or pack."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from app.engine.dice.notation import Formula, OptionalFormula, span
from app.engine.geometry.areas import AreaShape
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Key, Number, Positive, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.effect import Effect, Effects, Triggers

# In cells, whether it is carried or stands on a map.
WIDEST_LIGHT = 30

Percent = Annotated[int, Field(strict=True, ge=0, le=100)]
Slot = Literal["hat", "amulet", "torso", "gloves", "ring", "trousers", "boots"]
CardType = Literal[
    "weapon", "shield", "armour", "ammunition", "ability", "potion", "component", "ingredient", "material",
    "gem", "goods",
]  # fmt: skip
# What a card looks like until it is given an icon. The other types are a bag.
TYPE_ICONS = {
    "weapon": "broadsword",
    "shield": "round-shield",
    "armour": "leather-armor",
    "ability": "magic-swirl",
    "potion": "potion-ball",
    "component": "herbs-bundle",
}


class Card(Entity):
    """What cards of every system share. A system's subclass adds its own numbers."""

    entity = "card"
    is_edited = True
    type: CardType
    name: Title
    text: Text = ""
    icon: Key = "swap-bag"
    # In copper. No vendor buys what has no price.
    price: Count = 0
    # How many a new character starts with, and a vendor offers at once, as with arrows. The price is for one.
    bundle: Positive = 1
    # In cells, how far it shines once it is lit.
    light: Annotated[int, Field(strict=True, ge=0, le=WIDEST_LIGHT)] = 0
    hands: Annotated[int, Field(ge=0, le=2)] = 0
    slot: Slot | None = None
    # Added to stats while it is held or worn.
    bonuses: dict[Key, Number] = Field(default_factory=dict)
    # What it does when it is drunk or used, or when it hits.
    effects: Effects = ()
    # They hold while it is held, worn or, for an ability, known.
    triggers: Triggers = ()
    # F9: whom an ability is used on, within so many steps. `foes` and `allies` mean all of them in range.
    target: Literal["foe", "ally", "self", "foes", "allies"] = "foe"
    range: Count = 0
    # With an area it falls on those in it, and `extent` is the radius or the length in cells.
    area: AreaShape | None = None
    extent: Annotated[int, Field(strict=True, ge=1, le=20)] = 2
    # The stat that its user must pass a check with.
    check: Key | None = None
    # How often it can be used in a day, or 0 for no limit.
    uses: Count = 0
    pool: Key | None = None
    cost: Count = 1
    # For how many rounds after the one that it is used in it cannot be used again.
    recharge: OptionalFormula = None
    # Deleted by the GM: it is no longer sold, found or dealt, but those who have one keep it.
    retired: bool = False

    @model_validator(mode="before")
    @classmethod
    def _looks_like_its_type(cls, fields: object) -> object:
        if isinstance(fields, dict) and (icon := TYPE_ICONS.get(str(fields.get("type")))):
            return {"icon": icon, **fields}
        return fields

    @property
    def summons(self) -> bool:
        return any(effect.kind == "summon" for effect in self.effects)

    @property
    def is_hostile(self) -> bool:
        return self.target in ("foe", "foes")

    @property
    def is_aimed(self) -> bool:
        return self.target != "self" if self.area else self.target in ("foe", "ally")

    @property
    def toll(self) -> list[Effect]:
        """The harm that an ability does its user. It is a price, and so is paid on a failure too."""
        return [effect for effect in self.effects if self._is_toll(effect)]

    @property
    def on_success(self) -> list[Effect]:
        return [effect for effect in self.effects if not self._is_toll(effect)]

    def _is_toll(self, effect: Effect) -> bool:
        is_harm = effect.on == "user" and effect.kind in ("madness", "damage", "spend")
        return is_harm and self.type == "ability" and span(effect.amount)[0] >= 0

    def best_quality(self, state: State) -> int | None:
        """The highest quality that an item of this card may have, where the system sets one."""
        return None

    def require_quality(self, state: State, quality: int) -> None:
        if (most := self.best_quality(state)) is not None and quality > most:
            raise Invalid("quality_out_of_range", field="quality", most=most)


class Item(Value):
    card: Key
    count: Positive = 1
    quality: Count = 0


def is_obtainable(state: State, key: str) -> bool:
    """Whether it can be sold, found or dealt. An ability is taught, and is not a thing."""
    card = state.find(Card, key)
    return card is not None and not card.retired and card.type != "ability"


class Find(Value):
    card: Key
    # In a table's row, a count below 0 takes the things away.
    count: Formula = "1"
    quality: Count = 0
    chance: Percent = 100
