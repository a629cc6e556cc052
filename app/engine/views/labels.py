"""The small pieces that many sections are made of."""

from typing import Protocol, TypeVar, cast

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Extra
from app.engine.model.backdrop import Backdrop
from app.engine.model.card import Card, CardType
from app.engine.model.effect import without_secrets
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.talent import Talent
from app.engine.model.vendor import Vendor

V = TypeVar("V", bound=Extra)


class HasName(Protocol):
    @property
    def key(self) -> str: ...

    @property
    def name(self) -> Text: ...


class Label(TypedDict):
    key: str
    name: Text


class Pictured(Label):
    icon: str


class CardView(Pictured):
    """It has every other field of the system's card too."""

    type: CardType
    text: Text
    price: int
    hands: int


class BackdropView(TypedDict):
    picture: str
    width: int
    height: int
    origin: tuple[float, float]
    scale: tuple[float, float]


def backdrop_view(backdrop: Backdrop | None) -> BackdropView | None:
    return cast(BackdropView, backdrop.model_dump()) if backdrop else None


def label(thing: HasName) -> Label:
    return {"key": thing.key, "name": thing.name}


def pictured(thing: Card | Monster | Vendor | Kit | Talent) -> Pictured:
    return {"key": thing.key, "name": thing.name, "icon": thing.icon}


def card_view(card: Card) -> CardView:
    return cast(CardView, without_secrets(card.model_dump()))


def extended(view: V, extra: Extra) -> V:
    """With fields whose names only a system or an entity's model knows."""
    return cast(V, {**view, **extra})
