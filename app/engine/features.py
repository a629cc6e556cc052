"""The features that every system has. A system adds one of its own."""

from app.engine.kernel.answering import Answer
from app.engine.kernel.decisions import Decision
from app.engine.kernel.history import History, Redo, Redone, Retraction, ScreenHistory, Undone
from app.engine.kernel.registry import Feature
from app.engine.kernel.revert import Revert, Undo
from app.engine.kernel.seats import Seat
from app.engine.rules import (
    abilities,
    atmosphere,
    battle_maps,
    campaign,
    characters,
    chat,
    combat,
    drawings,
    dungeons,
    effects,
    exploration,
    items,
    library,
    maps,
    notes,
    packs,
    people,
    quests,
    rulings,
    seats,
    trade,
    travel,
)
from app.engine.rules.combat.effects import ON_THE_FIELD
from app.engine.rules.effects.applying import ON_THE_SHEET
from app.engine.rules.items.effects import ON_THE_PACK

KERNEL = Feature(
    "kernel",
    entities=(Seat, Decision, History, ScreenHistory, Redo, Retraction),
    commands=(Answer, Undo, Revert),
    events=(Undone, Redone),
)

# Their hooks run in this order.
FEATURES = (
    KERNEL,
    characters.FEATURE,
    effects.FEATURE,
    items.FEATURE,
    trade.FEATURE,
    exploration.FEATURE,
    combat.FEATURE,
    people.FEATURE,
    abilities.FEATURE,
    rulings.FEATURE,
    travel.FEATURE,
    dungeons.FEATURE,
    maps.FEATURE,
    battle_maps.FEATURE,
    library.FEATURE,
    quests.FEATURE,
    notes.FEATURE,
    drawings.FEATURE,
    atmosphere.FEATURE,
    chat.FEATURE,
    seats.FEATURE,
    campaign.FEATURE,
    packs.FEATURE,
)

# What an effect of each kind does. A system adds its own.
EFFECTS = {**ON_THE_SHEET, **ON_THE_PACK, **ON_THE_FIELD}
