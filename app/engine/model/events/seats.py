"""Events of who sits at the table."""

from app.engine.kernel.events import Event
from app.engine.model.events.parts import CharacterEvent


class Joined(Event):
    type = "joined"

    player: str | None
    seat: str


class Left(Event):
    type = "left"

    player: str | None


class HeroTaken(CharacterEvent):
    type = "hero_taken"

    player: str | None


class LinkReplaced(Event):
    type = "link_replaced"

    player: str | None


EVENTS = (Joined, Left, HeroTaken, LinkReplaced)
