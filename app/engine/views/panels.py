"""Just what each panel of the table shows, so that a blow renders again only those that it changes."""

from typing import Literal

from typing_extensions import TypedDict

from app.engine.kernel.decisions import Decision
from app.engine.kernel.text import Text
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character, Profile, heroes, player_of
from app.engine.model.fight import Exploration, Fight
from app.engine.model.party import Party
from app.engine.model.system import sheets_of
from app.engine.rules.combat.playing_on import plays_itself
from app.engine.rules.exploration.visits import map_of_this_place
from app.engine.rules.maps.moving_in import is_on_a_blank_sheet
from app.engine.rules.trade.market import open_vendors
from app.engine.views.characters import (
    Badge,
    CharacterView,
    Named,
    badge,
    characters,
    is_mine,
    known,
    names,
    owned,
)
from app.engine.views.combat import actions, exploration, fight
from app.engine.views.items import fellows, stash
from app.engine.views.labels import Label, Pictured, extended, pictured
from app.engine.views.quests import quests
from app.engine.views.seat_view import SeatView, gm_section, section
from app.engine.views.table import ReadyHero, decisions, ready_heroes


class TurnOrder(TypedDict):
    """The badges have what the system shows at a glance."""

    round: int
    turn: str | None
    fighters: list[Badge]


class HeroRow(TypedDict):
    hero: Badge
    unfed: bool
    may_feed: bool


class Call(TypedDict):
    """`cue` names what the seat is called for, so that a page announces each thing once."""

    needed: Literal["decision", "turn"] | None
    cue: str | None
    is_answer: bool
    paused: bool


class Dock(TypedDict):
    actor: CharacterView | None
    targets: dict[str, Named]
    shows_turn: bool
    acting: Badge | None
    # The acting fighter can play itself along with the foes.
    plays_itself: bool
    quick_fights: bool
    # A player can try something else out of turn.
    has_hero: bool


class Exploring(TypedDict):
    name: Text | None
    foes: list[Badge]
    has_hero: bool


class SettingOut(TypedDict):
    cells_left: int
    is_new: bool
    has_characters: bool
    needs_a_map: bool


class Errands(TypedDict):
    vendors: list[Pictured]
    own_hero: str | None
    stashed: int
    open_quests: int


class Heroless(TypedDict):
    fallen: Label | None
    # The name of a hero of theirs who has changed sides.
    turned: Text | None
    ready: list[ReadyHero]


def _badge_of(view: SeatView, key: str) -> Badge:
    return badge(view, key, known(view)[key])


@section
def in_fight(view: SeatView) -> bool:
    return view.world.find(Fight) is not None


@section
def on_battle_map(view: SeatView) -> bool:
    return view.world.find(Exploration) is not None


@section
def at_leisure(view: SeatView) -> bool:
    """No fight is on, and the seat has nothing to decide."""
    return not in_fight(view) and not decisions(view)


@section
def party_map_key(view: SeatView) -> str:
    return view.world.get(Party).map


@section
def own_hero(view: SeatView) -> str | None:
    """The seat's first that is alive."""
    return next((it.key for it in heroes(view.world) if it.alive and is_mine(view, it.key)), None)


@section
def turn_order(view: SeatView) -> TurnOrder | None:
    world, now = view.world, fight(view)
    if now is None:
        return None
    fighters = [
        extended(_badge_of(view, key), sheets_of(world).at_a_glance(world, world.get(Character, key)))
        for key in now["order"]
    ]
    return {"round": now["round"], "turn": now["turn"], "fighters": fighters}


@section
def hero_rows(view: SeatView) -> list[HeroRow]:
    unfed, seen = view.world.get(Party).unfed, known(view)
    return [
        {
            "hero": _badge_of(view, hero.key),
            "unfed": hero.key in unfed,
            "may_feed": not in_fight(view) and is_mine(view, hero.key),
        }
        for hero in heroes(view.world)
        if hero.key in seen
    ]


@section
def call(view: SeatView) -> Call:
    """The GM may act for anyone, but is called only for those whom nobody plays."""

    def is_called_for(key: str | None) -> bool:
        return not (view.is_gm and key and player_of(view.world, key))

    asked, offered = decisions(view), actions(view)
    own = next((decision for decision in asked if is_called_for(decision["character"])), None)
    cue = f"decision-{own['id']}" if own else None
    if not own and offered and (now := fight(view)) and is_called_for(offered["actor"]):
        cue = f"turn-{now['started']}-{now['round']}-{offered['actor']}"
    return {
        "needed": "decision" if asked else "turn" if offered and not view.is_gm else None,
        "cue": cue,
        "is_answer": own is not None,
        "paused": bool(cue and not own and offered and offered["paused"]),
    }


@section
def asked_about(view: SeatView) -> dict[str, CharacterView]:
    """The characters, while there is a question that may name them."""
    return characters(view) if view.world.by_key(Decision.entity) else {}


_IDLE: Dock = {
    "actor": None,
    "targets": {},
    "shows_turn": False,
    "acting": None,
    "plays_itself": False,
    "quick_fights": False,
    "has_hero": False,
}


@section
def dock(view: SeatView) -> Dock:
    """What the dock shows beside `actions`. For a seat that has none, it says whose turn it is."""
    world, offered = view.world, actions(view)
    if offered:
        is_automatic = view.is_gm and plays_itself(world, world.get(Character, offered["actor"]))
        return {
            **_IDLE,
            "actor": characters(view)[offered["actor"]],
            "targets": names(view),
            "plays_itself": is_automatic,
            "quick_fights": is_automatic and world.get(Campaign).quick_fights,
        }
    if world.by_key(Decision.entity) or not (now := fight(view)):
        return _IDLE
    acting = _badge_of(view, now["turn"]) if now["turn"] else None
    return {**_IDLE, "shows_turn": True, "acting": acting, "has_hero": _has_hero(view)}


@section
def between_turns(view: SeatView) -> list[CharacterView]:
    """A player's own fighters, while someone else acts."""
    own = _own_heroes(view)
    if not own or actions(view) or not (now := fight(view)):
        return []
    return [characters(view)[key] for key in now["order"] if key in own]


@section
def exploring(view: SeatView) -> Exploring | None:
    found = None if in_fight(view) else exploration(view)
    if found is None:
        return None
    figures = (_badge_of(view, key) for key in found["cells"])
    foes = [it for it in figures if it["side"] == "foes" and view.is_gm]
    return {"name": found["name"], "foes": foes, "has_hero": _has_hero(view)}


@section
def _own_heroes(view: SeatView) -> dict[str, Character]:
    """A player's own heroes, by key."""
    return {key: view.world.get(Character, key) for key in owned(view) if is_mine(view, key)}


def _has_hero(view: SeatView) -> bool:
    return any(hero.is_up for hero in _own_heroes(view).values())


@gm_section
def map_to_explore(view: SeatView) -> Label | None:
    here = map_of_this_place(view.world) if at_leisure(view) else None
    return {"key": here.key, "name": here.name or here.key} if here else None


@gm_section
def setting_out(view: SeatView) -> SettingOut | None:
    if not at_leisure(view) or on_battle_map(view):
        return None
    party = view.world.get(Party)
    return {
        "cells_left": len(party.route),
        "is_new": len(party.trail) <= 1,
        "has_characters": bool(known(view)),
        "needs_a_map": not known(view) and is_on_a_blank_sheet(view.world),
    }


@section
def errands(view: SeatView) -> Errands | None:
    """What the party does between fights."""
    if view.role == "spectator" or not at_leisure(view) or not fellows(view):
        return None
    held = stash(view)
    return {
        "vendors": [pictured(vendor) for vendor in open_vendors(view.world)],
        "own_hero": next((it["key"] for it in fellows(view) if it["mine"] and not view.is_gm), None),
        "stashed": len(held["pack"]) + (held["purse"]["worth"] > 0),
        "open_quests": sum(quest["status"] == "open" for quest in quests(view)),
    }


@section
def heroless(view: SeatView) -> Heroless | None:
    """For a player with nobody alive to play."""
    own = _own_heroes(view)
    if view.role != "player" or any(hero.alive for hero in own.values()):
        return None
    turned = (view.world.get(Profile, key).name for key in owned(view) if key not in own)
    fallen = characters(view)[[*own][-1]] if own else None
    return {"fallen": fallen, "turned": next(turned, None), "ready": ready_heroes(view)}
