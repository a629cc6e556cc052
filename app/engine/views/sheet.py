"""A character's sheet. Anyone at the table may read a hero's, but for its notes; a foe's is the GM's."""

from functools import partial

from typing_extensions import TypedDict

from app.engine.kernel.preview import Offer, preview
from app.engine.kernel.refusal import Reason, why_not
from app.engine.kernel.text import Text
from app.engine.kernel.values import Extra, Json
from app.engine.kernel.world import State
from app.engine.model.card import Card, Slot
from app.engine.model.character import Character, Profile, belongings
from app.engine.model.effect import without_secrets
from app.engine.model.events.travel import Upkeep
from app.engine.model.fight import Fighter
from app.engine.model.stat import in_group, stats_of
from app.engine.model.system import CheckOdds, PriceFields, rollable, sheets_of
from app.engine.model.talent import Talent
from app.engine.rules.characters.advancement import affordable, price_of
from app.engine.rules.characters.creation import may_create
from app.engine.rules.characters.stats import Numbers, bare
from app.engine.rules.effects.applying import effect_kinds
from app.engine.rules.travel.presence import SetPresence, upkeep
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.views.abilities import AbilityOption, PoolView, ability_options, pool_views
from app.engine.views.characters import (
    CharacterView,
    HandCard,
    StatNumbers,
    characters,
    hand_card,
    stat_numbers,
)
from app.engine.views.labels import CardView, Pictured, card_view, pictured
from app.engine.views.seat_view import SeatView, gm_section, section

SHOWN_OF_A_CONDITION = {
    "name",
    "icon",
    "stat",
    "amount",
    "damage",
    "modifiers",
    "forbids",
    "rounds",
    "until_ended",
}


class Roster(TypedDict):
    characters: list[CharacterView]
    may_create: bool


class Upgrade(PriceFields):
    why_not: Reason | None


class StatRow(StatNumbers):
    icon: str
    text: Text
    rank: int
    # Its formula divides by 0 for this character.
    undefined: bool
    odds: CheckOdds | None
    purchase: Upgrade | None


class TalentRow(TypedDict):
    name: str
    text: Text
    bonuses: dict[str, int]
    triggers: list[Json]
    known: bool
    purchase: Upgrade | None


class SheetView(TypedDict):
    character: CharacterView
    name: Text
    about: Text
    home: str | None
    notes: str | None
    fighting: bool
    stats: dict[str, StatRow]
    points: int
    talents: list[TalentRow]
    hands: list[HandCard]
    worn: dict[Slot, HandCard]
    has_gear: bool
    conditions: list[Json]
    pools: list[PoolView]
    abilities: list[AbilityOption]
    potions: int
    potion_limit: int | None
    own: Extra


class PresenceWay(Offer, Upkeep):
    name: str
    current: bool


class Presences(TypedDict):
    character: CharacterView
    ways: list[PresenceWay]


class Teachable(CardView):
    known: bool


class TeachableTalent(Pictured):
    text: Text
    known: bool


class StatNames(TypedDict):
    all: list[str]
    pools: list[str]
    effects: list[str]
    rollable: list[str]
    difficulties: list[tuple[int, int]]


@section
def roster(view: SeatView) -> Roster:
    """The characters whose sheets this seat may open: heroes first, and the dead last."""
    readable = [it for it in characters(view).values() if it["side"] == "party" or view.is_gm]
    return {
        "characters": sorted(readable, key=lambda it: (it["side"] != "party", not it["alive"])),
        "may_create": may_create(view.world, view.seat),
    }


def _purchase(state: State, character: Character, name: str) -> Upgrade | None:
    """Offered only once there is something to spend."""
    price = price_of(state, character, name)
    if price is None or not (character.points or price.points == 0):
        return None
    reason = why_not(partial(affordable, state, character, name))
    return {**price.told(), "why_not": reason}


def stat_rows(state: State, character: Character) -> dict[str, StatRow]:
    sheets, checked, stats = sheets_of(state), set(rollable(state)), stats_of(state)
    own, now = Numbers(state, bare(character)), Numbers(state, character)
    for name in stats:
        now(name)
    return {
        (name := row["name"]): {
            **row,
            "icon": stats[name].icon,
            "text": stats[name].text,
            "rank": own(name),
            "undefined": name in now.undefined,
            "odds": sheets.odds(state, character, name) if name in checked else None,
            "purchase": _purchase(state, character, name),
        }
        for row in stat_numbers(state, character)
    }


@section
def sheet(view: SeatView) -> SheetView | None:
    """The subject's, or failing that the seat's own hero's, or the first."""
    world, readable = view.world, roster(view)["characters"]
    if not readable:
        return None
    shown = min(readable, key=lambda it: (it["key"] != view.subject, not it["mine"]))
    character, profile = world.get(Character, shown["key"]), world.get(Profile, shown["key"])
    sheets = sheets_of(world)
    return {
        "character": shown,
        "name": profile.name,
        "about": profile.about,
        "home": profile.home if view.is_gm else None,
        "notes": profile.notes if shown["mine"] else None,
        "fighting": world.find(Fighter, character.key) is not None,
        "stats": stat_rows(world, character),
        "points": character.points,
        "talents": [
            {
                "name": it.key,
                "text": it.text,
                "bonuses": it.bonuses,
                "triggers": [without_secrets(own.model_dump()) for own in it.triggers if own.public],
                "known": it.key in character.talents,
                "purchase": _purchase(world, character, it.key),
            }
            for it in world.all(Talent)
            if it.key in character.talents or not it.retired
        ],
        "hands": [hand_card(world, item) for item in character.hands],
        "worn": {slot: hand_card(world, item) for slot, item in character.worn.items()},
        "has_gear": bool(belongings(character) or character.purse),
        "conditions": [it.model_dump(include=SHOWN_OF_A_CONDITION) for it in character.conditions],
        "pools": pool_views(world, character),
        "abilities": ability_options(as_known_to(world, view.seat), view.seat, character),
        "potions": character.potions,
        "potion_limit": sheets.potion_limit(world),
        "own": sheets.sheet_view(world, view.seat, character),
    }


@gm_section
def presences(view: SeatView) -> Presences:
    """What each way of counting the subject would do to the party's food and Luck."""
    character = view.world.get(Character, view.subject)
    ways = {
        "hero": {"absent": False, "companion": False},
        "companion": {"absent": False, "companion": True},
        "absent": {"absent": True, "companion": character.companion},
    }
    shown: list[PresenceWay] = []
    for name, fields in ways.items():
        tried = preview(
            view.world, view.seat, SetPresence.model_validate({"character": character.key, **fields})
        )
        current = character.but(**fields) == character
        shown.append({"name": name, "current": current, **tried.offered(), **upkeep(tried.after)})
    return {"character": characters(view)[character.key], "ways": shown}


@gm_section
def teachable(view: SeatView) -> list[Teachable]:
    """The campaign's abilities, and whether the subject knows each."""
    character = view.world.find(Character, view.subject)
    known = character.abilities if character else ()
    cards = (card for card in view.world.all(Card) if card.type == "ability")
    return [
        {**card_view(card), "known": card.key in known}
        for card in cards
        if card.key in known or not card.retired
    ]


@gm_section
def teachable_talents(view: SeatView) -> list[TeachableTalent]:
    character = view.world.find(Character, view.subject)
    known = character.talents if character else ()
    talents = (it for it in view.world.all(Talent) if it.key in known or not it.retired)
    return [{**pictured(it), "text": it.text, "known": it.key in known} for it in talents]


@section
def stat_names(view: SeatView) -> StatNames:
    sheets = sheets_of(view.world)
    return {
        "all": list(stats_of(view.world)),
        "pools": in_group(view.world, "pool"),
        "effects": effect_kinds(view.world),
        "rollable": rollable(view.world),
        "difficulties": list(sheets.difficulties(view.world).items()),
    }
