"""A battle map's fixtures and light as a seat may see them, and what its heroes can do where they stand."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial, reduce
from operator import or_
from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell, Rows
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.battle_map import Door, current_map
from app.engine.model.character import Character, able_travellers, is_barred, plays
from app.engine.model.events.dungeons import Way
from app.engine.model.fight import Exploration, Fight
from app.engine.model.fixtures import Chest, Fixture, Light, Room, Stairs, Trap, all_fixtures_on, here
from app.engine.model.system import sheets_of
from app.engine.rules.combat.turns import EndTurn
from app.engine.rules.dungeons.handling import is_beside, look_of, require_on_the_map, stat_for
from app.engine.rules.dungeons.lights import SetLight
from app.engine.rules.dungeons.locks import TryToOpen, check_to_open, key_to, shut_things
from app.engine.rules.dungeons.searching import Search, things_here
from app.engine.rules.dungeons.stairs import TakeStairs
from app.engine.rules.dungeons.treading import Disarm
from app.engine.rules.effects.passing_time import rounds_held
from app.engine.rules.exploration.doors import doors_at_hand
from app.engine.rules.items.equipping import reach_inventory
from app.engine.rules.visibility.characters import name_of
from app.engine.rules.visibility.false_masonry import FalseMasonry
from app.engine.rules.visibility.fixtures import (
    Thing,
    is_known_locked,
    is_locked,
    is_spent,
    is_unfound,
    known_armed_traps,
    known_here,
)
from app.engine.rules.visibility.sight import (
    carried_light,
    layout_of,
    lighting,
    lights_of,
    open_doors,
    party_sight,
)
from app.engine.views.seat_view import SeatView, gm_section, section

# How near to a light each step of brightness lies, as a share of its radius.
BRIGHTER_WITHIN = (3 / 4, 1 / 2)
WAYS: tuple[Way, ...] = ("pick", "force")


class FixtureView(TypedDict):
    id: str
    look: str
    cell: Cell
    to: Cell
    name: Text | None
    spent: bool
    locked: bool
    # Only the GM is sent what is hidden.
    hidden: bool


class Brightness(TypedDict):
    """From 0, which is unlit, to 3, for each cell of the rows from `top` down."""

    top: int
    rows: Rows


class Deed(TypedDict):
    deed: str
    command: Json
    # Whose deed it is, for a seat that has several heroes.
    hero: Text | None
    look: NotRequired[str]
    name: NotRequired[Text | None]
    chance: NotRequired[float | None]
    # What it costs in a fight, in a system that has action points.
    ap: NotRequired[int | None]


class ThingInPlay(TypedDict):
    """Each of the switches is None where it means nothing."""

    id: str
    look: str
    name: Text | None
    text: Text
    battle_map: str
    found: bool | None
    unlocked: bool | None
    spent: bool | None
    open: bool | None
    # The rules name no stat to pick, force or disarm it with, so heroes are offered no check.
    lacks_a_stat: bool


def _shown(state: State, fixture: Fixture, *, is_gm: bool) -> FixtureView:
    return {
        "id": fixture.id,
        "look": look_of(fixture),
        "cell": fixture.cell,
        "to": fixture.far_corner,
        "name": getattr(fixture, "name", None),
        "spent": is_spent(state, fixture),
        "locked": isinstance(fixture, Chest) and (is_locked if is_gm else is_known_locked)(state, fixture),
        "hidden": is_unfound(state, fixture),
    }


@section
def fixtures(view: SeatView) -> list[FixtureView]:
    """Players get the lights that they see now, and the traps, chests and stairs that they know of."""
    world = view.world
    if world.find(Exploration) is None:
        return []
    if view.is_gm:
        return [_shown(world, it, is_gm=True) for it in all_fixtures_on(world, current_map(world).key)]
    lights = [it for it in here(world, Light) if party_sight(world) & layout_of(world).bit(it.cell)]
    known = (*lights, *known_here(world, Trap), *known_here(world, Chest), *known_here(world, Stairs))
    return [_shown(world, it, is_gm=False) for it in known]


def brightness(state: State, disguise: FalseMasonry) -> Brightness | None:
    """How bright each seen cell of a dark map is. It tells where light falls, and not where it comes from."""
    layout = layout_of(state)
    if not layout.floor.dark:
        return None
    (lamps, lit, seen), doors, width = lighting(state), open_doors(state), layout.width
    bands = [lit]
    for share in BRIGHTER_WITHIN:
        glows = (layout.glow(cell, int(radius * share), doors) for cell, radius in lamps)
        bands.append(lit & reduce(or_, glows, 0))
    bands = [disguise.added_to(layout.with_masonry(band) & seen) for band in bands]
    seen = disguise.added_to(seen)
    top = ((seen & -seen).bit_length() - 1) // width if seen else 0
    size = (-(-seen.bit_length() // width) - top) * width
    # Written in binary and read as hexadecimal, the bands add up cell by cell.
    total = sum(int(f"{band >> top * width:b}", 16) for band in bands)
    digits = f"{total:0{size}x}"[::-1]
    return {"top": top, "rows": tuple(digits[at : at + width] for at in range(0, size, width))}


def _deed(deed: str, command: Command, thing: Thing | None = None) -> Deed:
    shown: Deed = {"deed": deed, "command": command.as_sent(), "hero": None}
    return {**shown, "look": look_of(thing), "name": getattr(thing, "name", None)} if thing else shown


def _chance(state: State, hero: Character, stat: str, harder: int) -> float | None:
    return sheets_of(state).odds(state, hero, stat, harder)["chance"]


def _at_locks(state: State, hero: Character) -> Iterator[Deed]:
    """A door that is not known to be locked has its handle on the map."""
    doors = doors_at_hand(state, hero)
    for lock in shut_things(state):
        if not (lock.ends in doors if isinstance(lock, Door) else is_beside(state, hero, lock)):
            continue
        opening = partial(TryToOpen, actor=hero.key, thing=lock.id)
        if not is_known_locked(state, lock):
            yield from () if isinstance(lock, Door) else [_deed("open", opening(), lock)]
        elif key := key_to(state, lock):
            yield {**_deed("unlock", opening(), lock), "name": key.name}
        else:
            for way in WAYS:
                with suppress(Refusal):
                    chance = _chance(state, hero, *check_to_open(state, hero, lock, way))
                    yield {**_deed(way, opening(way=way), lock), "chance": chance}


def _has_time(state: State, hero: Character) -> bool:
    return not (is_barred(hero, "acting") or why_not(lambda: reach_inventory(state, hero.key)))


def _deeds_of(state: State, hero: Character) -> Iterator[Deed]:
    if carried_light(state, hero):
        yield _deed("put_out", SetLight(actor=hero.key))
    if rounds_held(hero) and not state.find(Fight):
        yield _deed("wait", EndTurn(actor=hero.key))
    if not _has_time(state, hero):
        return
    if not carried_light(state, hero) and current_map(state).dark:
        for card in lights_of(state, hero)[:1]:
            yield {**_deed("light", SetLight(actor=hero.key, card=card.key)), "name": card.name}
    yield from _at_locks(state, hero)
    for trap in (it for it in known_armed_traps(state) if is_beside(state, hero, it)):
        if stat := stat_for(state, "disarm"):
            chance = _chance(state, hero, stat, trap.disarm_harder)
            yield {**_deed("disarm", Disarm(actor=hero.key, thing=trap.id), trap), "chance": chance}
    for stairs in () if state.find(Fight) else known_here(state, Stairs):
        if is_beside(state, hero, stairs):
            yield _deed("stairs", TakeStairs(actor=hero.key, thing=stairs.id), stairs)


@section
def at_hand(view: SeatView) -> list[Deed]:
    """A deed that several of the seat's heroes could do is offered to the one with the best chance."""
    world = view.world
    if view.role == "spectator" or world.find(Exploration) is None:
        return []
    own = [hero for hero in able_travellers(world) if plays(world, view.seat, hero.key)]
    free = [hero for hero in own if not why_not(partial(require_on_the_map, world, hero))]
    best: dict[tuple[str, str], Deed] = {}
    for hero in free:
        for deed in _deeds_of(world, hero):
            place = deed["deed"], deed["command"].get("thing", hero.key)
            if place not in best or (deed.get("chance") or 0) > (best[place].get("chance") or 0):
                best[place] = {**deed, "hero": name_of(world, hero) if len(free) > 1 else None}
    deeds, searchers = list(best.values()), [hero for hero in free if _has_time(world, hero)]
    if searchers and view.is_gm and not world.find(Fight):
        return [*deeds, _deed("search", Search())]
    for hero in searchers:
        name = name_of(world, hero) if len(free) > 1 else None
        ap = reach_inventory(world, hero.key).get("ap")
        deeds.append({**_deed("search", Search(actor=hero.key)), "hero": name, "ap": ap})
    return deeds


@gm_section
def thing_in_play(view: SeatView) -> ThingInPlay:
    """The door or the fixture whose id the subject is."""
    world = view.world
    thing = next((it for it in things_here(world) if it.id == view.subject), None)
    if thing is None:
        raise Refusal("no_fixture")
    look, can_hide = look_of(thing), getattr(thing, "secret", False) or getattr(thing, "hidden", False)
    is_pickable = isinstance(thing, Door | Chest) and is_locked(world, thing) and not thing.key_only
    deeds = ("pick", "force") if is_pickable else ("disarm",) if look == "trap" else ()
    return {
        "id": thing.id,
        "look": look,
        "name": getattr(thing, "name", None),
        "text": getattr(thing, "text", ""),
        "battle_map": current_map(world).key,
        "found": not is_unfound(world, thing) if can_hide and look != "trigger" else None,
        "unlocked": not is_locked(world, thing) if isinstance(thing, Door | Chest) and thing.locked else None,
        "spent": is_spent(world, thing) if isinstance(thing, Trap | Chest | Room) else None,
        "open": thing.ends in open_doors(world) if isinstance(thing, Door) else None,
        "lacks_a_stat": bool(deeds) and not any(stat_for(world, deed) for deed in deeds),
    }
