"""Crossing the world map: food, hunger, weather and encounters. Every system shares it."""

from app.engine.kernel.registry import Feature
from app.engine.model.encounter_table import CheckTally, Table
from app.engine.model.events import outdoors, travel
from app.engine.model.outdoors import Legwork, Weather
from app.engine.model.party import Party, Suggestion, TravelRules
from app.engine.model.world_map import Discovery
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
from app.engine.rules.travel.encounters import Avoid
from app.engine.rules.travel.finding import SetPlaceFound
from app.engine.rules.travel.legwork import Forage, SearchCell
from app.engine.rules.travel.march import AfterWeather, AnswerWithRations, Rations
from app.engine.rules.travel.presence import SetPresence
from app.engine.rules.travel.rest import NewDay, Rest, RestRations
from app.engine.rules.travel.suggestions import DropSuggestion, SuggestRoute
from app.engine.rules.travel.table_rolls import (
    CallCheck,
    Encounter,
    Onward,
    PickRow,
    SettleCheck,
    StartEncounter,
    TalkFirst,
    TallyRoll,
)
from app.engine.rules.travel.weather import Dawn, PlayWeather, SetWeather

FEATURE = Feature(
    "travel",
    events=(*travel.EVENTS, *outdoors.EVENTS),
    entities=(Party, TravelRules, Suggestion, Table, CheckTally, Weather, Legwork, Discovery),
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
        SetWeather,
        SearchCell,
        Forage,
        SetPlaceFound,
    ),
    steps=(
        Encounter,
        Onward,
        CallCheck,
        TallyRoll,
        SettleCheck,
        Avoid,
        Rations,
        RestRations,
        Dawn,
        PlayWeather,
        AfterWeather,
    ),
    replaces=(AnswerWithRations,),
)
