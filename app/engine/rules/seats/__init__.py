"""Who sits at the table, and whom they play."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.seats import EVENTS
from app.engine.rules.seats.commands import (
    AddSeat,
    AnnounceNewLink,
    AssignCharacter,
    RemoveSeat,
    TakeCharacter,
)

FEATURE = Feature(
    "seats", events=EVENTS, commands=(AddSeat, RemoveSeat, TakeCharacter, AssignCharacter, AnnounceNewLink)
)
