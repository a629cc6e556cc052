"""Events of things and coins. Where no character is named, it is the stash."""

from typing_extensions import TypedDict

from app.engine.dice.notation import RolledFields
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.card import Slot
from app.engine.model.coins import Coins
from app.engine.model.events.parts import CharacterEvent, Mention, NamedItem


class Given(Event):
    type = "given"

    giver: Mention | None
    taker: Mention | None
    items: list[NamedItem]
    coins: Coins | None


class CoinsShared(Event):
    type = "coins_shared"

    coins: Coins
    among: list[Mention]
    rule: str


class Dropped(Event):
    type = "dropped"

    character: Mention | None
    items: list[NamedItem]


class Dealing(Event):
    character: Mention | None
    items: list[NamedItem]
    coins: Coins | None


class Dealt(Dealing):
    type = "dealt"


class TakenAway(Dealing):
    type = "taken_away"

    rule: str | None = None


class GearPassedOn(CharacterEvent):
    type = "gear_passed_on"

    heir: Mention


class HandsChanged(CharacterEvent):
    type = "hands_changed"

    cards: list[AnyText]
    ap: int
    rule: str


class Dressing(CharacterEvent):
    items: list[NamedItem]
    slot: Slot
    rule: str


class PutOn(Dressing):
    type = "put_on"


class TakenOff(Dressing):
    type = "taken_off"


class ItemUsed(CharacterEvent):
    type = "item_used"

    target: Mention | None
    items: list[NamedItem]
    potion: bool
    # What it cost, in a fight.
    ap: int | None = None
    rule: str | None = None


class Cooked(CharacterEvent):
    type = "cooked"

    items: list[NamedItem]
    food: int
    left: int
    rule: str


class HaulFields(TypedDict):
    items: list[NamedItem]
    coins: Coins
    throws: list[RolledFields]


class Hauled(Event):
    dice_fields = ("throws",)

    reveals = True

    items: list[NamedItem]
    coins: Coins
    throws: list[RolledFields]


class Looted(Hauled):
    type = "looted"


class Found(Hauled):
    type = "found"

    rule: str


class Rewarded(Hauled):
    type = "rewarded"


EVENTS = (
    Given,
    CoinsShared,
    Dropped,
    Dealt,
    TakenAway,
    GearPassedOn,
    HandsChanged,
    PutOn,
    TakenOff,
    ItemUsed,
    Cooked,
    Looted,
    Found,
    Rewarded,
)
