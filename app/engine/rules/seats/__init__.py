"""Who sits at the table, and whom they play."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.seats import EVENTS
from app.engine.model.former_seat import FormerSeat
from app.engine.rules.seats.commands import (
    AddSeat,
    AnnounceNewLink,
    AssignCharacter,
    RemoveSeat,
    RestoreSeat,
    TakeCharacter,
    follow_seats,
)

FEATURE = Feature(
    "seats",
    after_merge=(follow_seats,),
    events=EVENTS,
    entities=(FormerSeat,),
    commands=(RestoreSeat, AddSeat, RemoveSeat, TakeCharacter, AssignCharacter, AnnounceNewLink),
)
