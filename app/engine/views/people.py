"""The neutrals who are where the party is, and the town that it stands in."""

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, everyone
from app.engine.model.fight import Exploration, Fight, piece_of
from app.engine.model.party import site_here
from app.engine.model.world_map import Place, maps_in_use
from app.engine.rules.people.meeting import talking_to
from app.engine.rules.trade.market import open_vendors
from app.engine.rules.visibility.characters import is_around, is_public, name_of
from app.engine.views.characters import Badge, CharacterView, badge, characters, known
from app.engine.views.labels import Label, Pictured, label, pictured
from app.engine.views.seat_view import SeatView, gm_section, section


class Person(Badge):
    about: Text


class Town(Label):
    text: Text
    picture: str | None
    people: list[Person]
    vendors: list[Pictured]


class Tokens(TypedDict):
    characters: list[CharacterView]
    # Those of them who stand on the map, and those whom the party will leave behind.
    placed: list[str]
    passing: list[str]
    # The neutrals whom the players do not know of yet.
    unmet: list[str]


@section
def people(view: SeatView) -> list[Person]:
    world, seen = view.world, known(view)
    neutrals = (it for it in everyone(world) if it.side == "neutral" and it.alive and it.key in seen)
    return [
        {**badge(view, it.key, 0), "about": world.get(Profile, it.key).about}
        for it in neutrals
        if is_around(world, it)
    ]


@section
def town(view: SeatView) -> Town | None:
    """The place where the party stands, if it has more to show than its text."""
    world = view.world
    place = site_here(world)
    if place is None or world.find(Fight) or world.find(Exploration):
        return None
    folk = [it for it in people(view) if world.get(Profile, it["key"]).home == place.key]
    vendors = [pictured(it) for it in open_vendors(world) if it.key in (place.vendor, *place.other_vendors)]
    shown: Town = {
        **label(place),
        "text": place.text,
        "picture": place.picture,
        "people": folk,
        "vendors": vendors,
    }
    return shown if place.picture or folk or vendors else None


@gm_section
def parley(view: SeatView) -> list[Badge]:
    return [badge(view, it.key, 0) for it in talking_to(view.world)]


@gm_section
def voices(view: SeatView) -> list[Label]:
    """Whom the GM is offered to speak as: the neutrals, those at hand first, and the foes on the map."""
    world = view.world
    others = [
        it
        for it in everyone(world)
        if it.alive and (it.side == "neutral" or (it.side == "foes" and is_around(world, it)))
    ]
    others.sort(key=lambda it: (not is_around(world, it), it.side == "foes"))
    return [{"key": it.key, "name": name_of(world, it)} for it in others]


@gm_section
def homes(view: SeatView) -> list[Label]:
    maps = {world_map.key for world_map in maps_in_use(view.world)}
    return [label(place) for place in view.world.all(Place) if place.style == "site" and place.map in maps]


@gm_section
def residents(view: SeatView) -> list[Label]:
    """Who lives in a place. The subject is its map and its key, as in `m12/mill`."""
    world, place = view.world, view.subject.partition("/")[2]
    neutrals = (it for it in everyone(world) if it.side == "neutral" and it.alive)
    return [label(it) for it in (world.get(Profile, it.key) for it in neutrals) if it.home == place]


def _is_unmet(state: State, character: Character) -> bool:
    is_off_stage = character.side == "neutral" and not (character.hidden or piece_of(state, character.key))
    return is_off_stage and not is_public(state, character)


@section
def tokens(view: SeatView) -> Tokens:
    """For the quick menu. The subject is their keys, with commas between."""
    world = view.world
    keys = [key for key in dict.fromkeys(view.subject.split(",")) if key in characters(view)]
    return {
        "characters": [characters(view)[key] for key in keys],
        "placed": [key for key in keys if piece_of(world, key)],
        "passing": [key for key in keys if view.is_gm and world.get(Character, key).is_passing],
        "unmet": [key for key in keys if _is_unmet(world, world.get(Character, key))],
    }
