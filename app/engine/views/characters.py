"""Characters as a seat knows them. Of a foe, others than the GM see only how hurt it looks."""

import math
from functools import partial

from app.engine.kernel.values import Json
from app.engine.model.card import Card
from app.engine.model.character import Character, Profile, everyone, owns, player_of, plays
from app.engine.model.fight import Fighter
from app.engine.model.monster import Monster
from app.engine.model.system import sheets_of, stat, turns_of
from app.engine.rules.visibility.characters import is_known, is_public, name_of
from app.engine.views.seat_view import SeatView, gm_section, section

COLOURS = 6
# How a character looks, by the quarters of its health that are left, rounded up.
LOOKS = ("dead", "dying", "bloodied", "hurt", "unhurt")


def _quarters(hp: int, max_hp: int) -> int:
    return 4 if hp >= max_hp else min(3, math.ceil(4 * hp / max_hp))


def _conditions(character: Character) -> list[Json]:
    """One for each name, though a card may have laid several. Those with no name go by their icons."""
    named = {str(condition.name or condition.icon): condition for condition in character.conditions}
    return [condition.model_dump(include={"name", "icon", "rounds"}) for condition in named.values()]


def _character(view: SeatView, key: str, colour: int) -> Json:
    world = view.world
    character, profile = world.get(Character, key), world.get(Profile, key)
    max_hp = stat(world, character, "max_hp")
    quarters = _quarters(character.hp, max_hp)
    player = player_of(world, key)
    shown: Json = {
        "key": character.key,
        "name": name_of(world, character),
        "icon": profile.icon,
        "portrait": profile.portrait,
        "colour": colour,
        "side": character.side,
        "alive": character.alive,
        "looks": LOOKS[quarters],
        "quarters": quarters,
        "companion": character.companion,
        "absent": character.absent,
        "hidden": character.hidden,
        "possessed": character.possessed or character.taken_over,
        "conditions": _conditions(character),
        "owner": player.key if player else None,
        "player": player.name if player else None,
        "mine": owns(world, view.seat, character.key),
    }
    shown |= sheets_of(world).at_a_glance(world, character)
    if character.side == "party" or view.is_gm:
        shown |= {"hp": character.hp, "max_hp": max_hp}
        if fighter := world.find(Fighter, character.key):
            shown |= turns_of(world).fighter_view(world, fighter)
    if shown["mine"]:
        shown |= {"standing": profile.standing, "monster": character.monster}
    return shown


@section
def characters(view: SeatView) -> dict[str, Json]:
    world = view.world
    known = [character for character in everyone(world) if is_known(world, view.seat, character)]
    coloured = [hero.key for hero in known if hero.side == "party" and is_public(world, hero)]
    colours = {key: place % COLOURS + 1 for place, key in enumerate(coloured)}
    # Each is kept by itself, since a blow changes one or two of them.
    wanted = [(found.key, colours.get(found.key, 0)) for found in known]
    return {
        key: view.kept(("character", key, colour), partial(_character, view, key, colour))
        for key, colour in wanted
    }


@gm_section
def numbers(view: SeatView) -> Json:
    """Every number of the character that the subject names, for the GM to set."""
    world = view.world
    character = world.get(Character, view.subject)
    stats = [
        {
            "name": name,
            **known._asdict(),
            "value": stat(world, character, name),
            "set": character.stats.get(name),
        }
        for name, known in sheets_of(world).stats(world).items()
    ]
    return {"character": characters(view)[character.key], "stats": stats}


@gm_section
def bestiary(view: SeatView) -> list[Json]:
    return [{"key": found.key, "name": found.name, "icon": found.icon} for found in view.world.all(Monster)]


@section
def armoury(view: SeatView) -> Json:
    """What the subject holds and could take in hand instead."""
    world = view.world
    if not plays(world, view.seat, view.subject):
        return {}
    character = world.get(Character, view.subject)
    carried = [
        (world.get(Card, item.card), item.quality, held)
        for items, held in ((character.hands, True), (character.pack, False))
        for item in items
        for _ in range(min(item.count, 2))
    ]
    cards = [
        {**card.model_dump(include={"key", "name", "icon", "hands"}), "quality": quality, "held": held}
        for card, quality, held in carried
        if card.hands
    ]
    return {"character": characters(view)[character.key], "cards": cards}
