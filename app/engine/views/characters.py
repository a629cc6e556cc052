"""Characters as a seat knows them. Of a foe, others than the GM see only how hurt it looks."""

import math
from functools import partial
from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character, Profile, Side, everyone, owner_of, player_of, plays
from app.engine.model.fight import Fighter
from app.engine.model.monster import Monster
from app.engine.model.stat import stats_of
from app.engine.model.system import limits_of, sheets_of, turns_of
from app.engine.rules.characters.stats import Numbers, stat
from app.engine.rules.visibility.characters import is_public, name_of
from app.engine.views.abilities import PoolView, pool_views
from app.engine.views.labels import Label, Pictured, extended, pictured
from app.engine.views.seat_view import SeatView, gm_section, section

COLOURS = 6
# How a character looks, by the quarters of its health that are left, rounded up.
LOOKS = ("dead", "dying", "bloodied", "hurt", "unhurt")


class Badge(Pictured):
    """A character as a row of a list shows it."""

    portrait: str | None
    colour: int
    side: Side
    alive: bool
    down: bool
    size: int
    # Among its like from the bestiary, or 0.
    number: int
    looks: str
    quarters: int
    companion: bool
    absent: bool
    hidden: bool
    player: str | None
    hp: NotRequired[int]
    max_hp: NotRequired[int]


class Named(Label):
    side: Side
    hidden: bool


class ConditionView(TypedDict):
    name: Text | None
    icon: str
    rounds: int | None


class CharacterView(Badge):
    """With what the system adds."""

    possessed: bool
    conditions: list[ConditionView]
    owner: str | None
    mine: bool


class OwnCharacter(CharacterView):
    standing: dict[str, str]
    monster: str | None


class StatNumbers(TypedDict):
    name: str
    group: str
    lowest: int
    highest: int
    value: int


class SettableStat(StatNumbers):
    set: int | None


class SettableNumbers(TypedDict):
    character: CharacterView
    stats: list[SettableStat]
    pools: list[PoolView]


class ListedMonster(Pictured):
    portrait: str | None


class HandCard(Pictured):
    hands: int
    quality: int


class ArmouryCard(HandCard):
    held: bool


class Armoury(TypedDict):
    character: CharacterView
    cards: list[ArmouryCard]


def _quarters(hp: int, max_hp: int) -> int:
    return 4 if hp >= max_hp else min(3, math.ceil(4 * hp / max_hp))


def _conditions(character: Character) -> list[ConditionView]:
    """One for each name, though a card may have laid several. Those with no name go by their icons."""
    named = {condition.name or condition.icon: condition for condition in character.conditions}
    return [{"name": it.name, "icon": it.icon, "rounds": it.rounds} for it in named.values()]


def is_mine(view: SeatView, key: str) -> bool:
    """It asks which seat this is only about a character that has a player."""
    owner = owner_of(view.world, key)
    return view.is_gm or (owner is not None and owner == view.seat.key)


@section
def known(view: SeatView) -> dict[str, int]:
    """The characters that the seat knows of, each with its colour. Only heroes in the open have one."""
    world = view.world
    public = {character.key for character in everyone(world) if is_public(world, character)}
    # A player's hero who has changed sides holds its place, so that the others keep their colours.
    coloured = [
        it
        for it in everyone(world)
        if not it.hidden and (it.side == "party" or world.get(Profile, it.key).owner)
    ]
    colours = {it.key: place % COLOURS + 1 for place, it in enumerate(coloured) if it.side == "party"}
    keys = (character.key for character in everyone(world))
    return {key: colours.get(key, 0) for key in keys if key in public or is_mine(view, key)}


def _badge(view: SeatView, key: str, colour: int) -> Badge:
    world = view.world
    character, profile, player = world.get(Character, key), world.get(Profile, key), player_of(world, key)
    max_hp = stat(world, character, "max_hp")
    quarters = _quarters(character.hp, max_hp)
    shown: Badge = {
        "key": key,
        "name": name_of(world, character),
        "icon": profile.icon,
        "portrait": profile.portrait,
        "colour": colour,
        "side": character.side,
        "alive": character.alive,
        "down": character.down,
        "size": character.size,
        "number": character.number,
        "looks": "down" if character.down else LOOKS[quarters],
        "quarters": quarters,
        "companion": character.companion,
        "absent": character.absent,
        "hidden": character.hidden,
        "player": player.name if player else None,
    }
    if character.side == "party" or view.is_gm:
        shown["hp"], shown["max_hp"] = character.hp, max_hp
    return shown


def badge(view: SeatView, key: str, colour: int) -> Badge:
    """Each is kept by itself, since a blow changes one or two of them."""
    return view.kept(("badge", key, colour), lambda: _badge(view, key, colour))


def _character(view: SeatView, key: str, colour: int, *, mine: bool) -> CharacterView:
    world = view.world
    character, player = world.get(Character, key), player_of(world, key)
    shown = CharacterView(
        **badge(view, key, colour),
        possessed=character.possessed or character.taken_over,
        conditions=_conditions(character),
        owner=player.key if player else None,
        mine=mine,
    )
    if mine:
        shown = OwnCharacter(**shown, standing=world.get(Profile, key).standing, monster=character.monster)
    if "hp" in shown and (fighter := world.find(Fighter, key)):
        shown = extended(shown, turns_of(world).fighter_view(world, fighter))
    return extended(shown, sheets_of(world).at_a_glance(world, character))


def _kept_character(view: SeatView, key: str, colour: int, *, mine: bool) -> CharacterView:
    return view.kept(("character", key, colour, mine), lambda: _character(view, key, colour, mine=mine))


@section
def _as_others_see_them(view: SeatView) -> dict[str, CharacterView]:
    is_gm = view.is_gm
    return {key: _kept_character(view, key, colour, mine=is_gm) for key, colour in known(view).items()}


@section
def owned(view: SeatView) -> list[str]:
    """The keys of a player's characters, on whichever side they are now."""
    if view.role != "player":
        return []
    world, seat = view.world, view.seat.key
    own = filter(None, (world.find(Character, it.key) for it in world.all(Profile) if it.owner == seat))
    return [character.key for character in sorted(own, key=lambda character: character.created)]


@section
def characters(view: SeatView) -> dict[str, CharacterView]:
    shown = _as_others_see_them(view)
    own = [key for key in owned(view) if is_mine(view, key)]
    return shown | {key: _kept_character(view, key, shown[key]["colour"], mine=True) for key in own}


@section
def names(view: SeatView) -> dict[str, Named]:
    """Enough to name a target. It stays the same through most of a fight."""
    return {
        key: {"key": key, "name": it["name"], "side": it["side"], "hidden": it["hidden"]}
        for key, it in _as_others_see_them(view).items()
    }


def stat_numbers(state: State, character: Character) -> list[StatNumbers]:
    numbers, limits = Numbers(state, character), partial(limits_of, state)
    return [
        {
            "name": key,
            "group": it.group,
            "lowest": limits(it).lowest,
            "highest": limits(it).highest,
            "value": numbers(key),
        }
        for key, it in stats_of(state).items()
    ]


@section
def characters_with_stats(view: SeatView) -> dict[str, CharacterView]:
    """For programs. Pages have the sheet, and would only be sent these with every blow."""

    def with_stats(key: str) -> Extra:
        numbers = Numbers(view.world, view.world.get(Character, key))
        return {"stats": {name: numbers(name) for name in stats_of(view.world)}}

    return {
        key: extended(shown, view.kept(("stats", key), partial(with_stats, key))) if "hp" in shown else shown
        for key, shown in characters(view).items()
    }


@gm_section
def numbers(view: SeatView) -> SettableNumbers:
    """Every number of the character that the subject names, for the GM to set."""
    character = view.world.get(Character, view.subject)
    stats = stat_numbers(view.world, character)
    return {
        "character": characters(view)[character.key],
        "stats": [{**it, "set": character.stats.get(it["name"])} for it in stats],
        "pools": pool_views(view.world, character),
    }


@gm_section
def bestiary(view: SeatView) -> list[ListedMonster]:
    return [{**pictured(monster), "portrait": monster.portrait} for monster in view.world.all(Monster)]


def hand_card(state: State, item: Item) -> HandCard:
    card = state.get(Card, item.card)
    return {**pictured(card), "hands": card.hands, "quality": item.quality}


@section
def armoury(view: SeatView) -> Armoury | None:
    """What the subject holds and could take in hand instead."""
    world = view.world
    if not plays(world, view.seat, view.subject):
        return None
    character = world.get(Character, view.subject)
    cards: list[ArmouryCard] = [
        {**hand_card(world, item), "held": held}
        for items, held in ((character.hands, True), (character.pack, False))
        for item in items
        for _ in range(min(item.count, 2))
    ]
    return {"character": characters(view)[character.key], "cards": [card for card in cards if card["hands"]]}
