"""Events of what players try beyond the rules."""

from typing import Literal

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.events.parts import CharacterEvent, Mention
from app.engine.model.ruling import Ruling


class Attempted(CharacterEvent):
    type = "attempted"

    target: Mention | None
    # The player's words, or the name of a kept ruling.
    text: AnyText


class AttemptRefused(CharacterEvent):
    type = "attempt_refused"


class RolledInSecret(CharacterEvent):
    type = "rolled_in_secret"


class AttemptSettled(CharacterEvent):
    type = "attempt_settled"

    success: bool
    how: Literal["allowed", "checked", "opposed"]


class RulingMade(Event):
    """For the GM, who may keep it."""

    type = "ruling_made"

    ruling: Ruling


EVENTS = (Attempted, AttemptRefused, RolledInSecret, AttemptSettled, RulingMade)
