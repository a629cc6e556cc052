"""Crossing the world map: food, hunger and encounters. Every system shares it."""

from app.engine.kernel.registry import Feature
from app.engine.model.encounter_table import CheckTally, Table
from app.engine.model.events.travel import EVENTS
from app.engine.model.party import Party, Suggestion, TravelRules
from app.engine.rules.travel.commands import (
    DropPolicy,
    DropRoute,
    PlaceParty,
    ResumeTravel,
    SetCounter,
    SetFed,
    SetFlag,
    SetFood,
    Travel,
)
from app.engine.rules.travel.drawing import (
    CallCheck,
    Encounter,
    Judge,
    Mark,
    Onward,
    PickRow,
    StartEncounter,
    TalkFirst,
)
from app.engine.rules.travel.encounters import Avoid
from app.engine.rules.travel.march import AnswerWithRations, Rations
from app.engine.rules.travel.presence import SetPresence
from app.engine.rules.travel.rest import NewDay, Rest, RestRations
from app.engine.rules.travel.suggestions import DropSuggestion, SuggestRoute

FEATURE = Feature(
    "travel",
    events=EVENTS,
    entities=(Party, TravelRules, Suggestion, Table, CheckTally),
    commands=(
        Travel,
        ResumeTravel,
        DropRoute,
        PlaceParty,
        SetFood,
        SetCounter,
        SetFlag,
        SetFed,
        DropPolicy,
        StartEncounter,
        PickRow,
        TalkFirst,
        SetPresence,
        Rest,
        NewDay,
        SuggestRoute,
        DropSuggestion,
    ),
    steps=(Encounter, Onward, CallCheck, Mark, Judge, Avoid, Rations, RestRations),
    replaces=(AnswerWithRations,),
)
