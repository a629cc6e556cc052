"""What the library cannot read off a system's models. Each states it as `HINTS` in its `library.py`."""

from collections.abc import Callable, Mapping
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple, cast

from app.engine.effects.effect import EffectKind
from app.engine.items.cards import CardType
from app.engine.system import System
from app.engine.values import Json


class Hints(NamedTuple):
    # The cards that the rules fall back on, such as fists. They stay weapons that need no hand.
    limbs: tuple[str, ...]
    # The types of card that a field matters for. One that is not named here is offered for every type.
    matters_for: Mapping[str, tuple[CardType, ...]]
    # The fields that hold keys of cards, and the type that those must have.
    names_cards: Mapping[str, CardType]
    # The types of card and kinds of effect that do nothing in this system, and so are not offered.
    lacks: tuple[CardType | EffectKind, ...] = ()
    # Whether a field does nothing on a card with these values, though it matters for the card's type.
    is_idle: Callable[[Json, str], bool] = lambda values, name: False
    # What a new card of a type starts with, where the model's defaults would make a poor one.
    starts: Mapping[str, Json] = MappingProxyType({})


def hints(system: System) -> Hints:
    return cast(Hints, import_module(f"{system.package}.library").HINTS)
