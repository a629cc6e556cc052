"""F9: whether an ability can be used, and whom it would fall on. Outside a fight it has no range."""

from functools import partial

from app.engine.geometry.areas import Area
from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.refusal import Invalid, Refusal, why_not
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character, require_able, travellers
from app.engine.model.fight import Fight, Fighter, footprint_of, require_turn
from app.engine.model.system import system_of
from app.engine.rules.characters.pools import require_in_pool
from app.engine.rules.visibility.characters import is_public, knows_of
from app.engine.rules.visibility.line_of_fire import is_clear_between, require_line_of_fire, steps_to
from app.engine.rules.visibility.sight import layout_of, party_sight

AbilityAim = Character | Cell | None


def abilities_of(state: State, character: Character) -> list[Card]:
    return [state.get(Card, key) for key in character.abilities]


def uses_left(character: Character, card: Card) -> int | None:
    return max(0, card.uses - character.used.get(card.key, 0)) if card.uses else None


def rounds_to_recharge(state: State, character: Character, card: Card) -> int:
    fighter = state.find(Fighter, character.key)
    last = fighter.recharging.get(card.key) if fighter else None
    return 0 if last is None else max(0, last + 1 - state.get(Fight).round)


def gap_to(state: State, actor: Character, target: Character) -> int:
    return max(0, steps_to(state, actor, target)) if state.find(Fighter, actor.key) else 0


def require_ready(state: State, actor: Character, card: Card) -> None:
    """Refuse an ability that cannot be used, whatever it is aimed at and whoever has the turn."""
    if card.key not in actor.abilities:
        raise Refusal("ability_unknown", field="ability")
    require_able(actor, "acting")
    if uses_left(actor, card) == 0:
        raise Refusal("no_uses_left", uses=card.uses)
    if rounds := rounds_to_recharge(state, actor, card):
        raise Refusal("recharging", n=rounds)
    if card.pool:
        require_in_pool(state, actor, card.pool, card.cost)


def _is_meant_for(actor: Character, card: Card, other: Character) -> bool:
    return other.opposes(actor) if card.is_hostile else other.side == actor.side


def _can_be_reached(card: Card, other: Character) -> bool:
    """Those who are out cold can only be helped."""
    return other.is_up or (other.down and not card.is_hostile)


def _lined_up(state: State) -> list[tuple[Character, Footprint]]:
    fighters = [
        (state.get(Character, it.key), it.cell)
        for key in state.get(Fight).order
        if (it := state.find(Fighter, key))
    ]
    return [(it, Footprint(cell, it.size)) for it, cell in fighters if it.alive]


def _fighters(state: State) -> list[tuple[Character, Footprint]]:
    """The living. It is kept, since each aim of each ability looks through them."""
    return state.kept(_fighters, (Fight, Fighter, Character), _lined_up)


def _may_aim_at(state: State, actor: Character, card: Card, other: Character) -> bool:
    """Whether it is of the right side, where the actor is, and known to it, however far away."""
    if card.target == "self" or other.key == actor.key:
        return other.key == actor.key and not card.is_hostile
    if not (_is_meant_for(actor, card, other) or (other.side == "neutral" and card.is_aimed)):
        return False
    if state.find(Fighter, actor.key):
        is_there = state.find(Fighter, other.key) is not None and _can_be_reached(card, other)
        return is_there and knows_of(state, actor, other)
    return other in travellers(state) and not state.find(Fighter, other.key) and is_public(state, other)


def _among(state: State, actor: Character, card: Card, around: list[Character]) -> list[Character]:
    others = [it for it in around if it.key != actor.key and _may_aim_at(state, actor, card, it)]
    return others if card.is_hostile else [actor, *others]


def candidates(state: State, actor: Character, card: Card) -> list[Character]:
    """Whom it may be aimed at, the actor first."""
    is_fighting = state.find(Fighter, actor.key)
    return _among(
        state, actor, card, [it for it, _ in _fighters(state)] if is_fighting else travellers(state)
    )


def reach_of(card: Card) -> int:
    """How many steps away the one that it is aimed at may stand."""
    return card.extent - 1 if card.area in ("cone", "line") else card.range


def candidates_in_reach(state: State, actor: Character, card: Card) -> list[Character]:
    """The `candidates` who stand near enough in a fight. There may still be a wall in the way."""
    own, reach = footprint_of(state, actor), reach_of(card)
    near = [it for it, stands in _fighters(state) if own.steps_to(stands) <= reach]
    return _among(state, actor, card, near)


def _require_in_range(state: State, actor: Character, card: Card, target: Character) -> None:
    if (steps := gap_to(state, actor, target)) > card.range:
        raise Refusal("out_of_range", steps=steps, range=card.range)
    if state.find(Fighter, actor.key) and target.key != actor.key:
        require_line_of_fire(state, actor, target)


def _is_open_to_aim(state: State, actor: Character, cell: Cell) -> bool:
    """Masonry and unseen cells are refused alike, so trying an aim finds no secret door or unlit wall."""
    layout = layout_of(state)
    if not layout.floor.holds(cell) or layout.floor.is_masonry(cell):
        return False
    return actor.side != "party" or bool(party_sight(state) & layout.bit(cell))


def area_of(state: State, actor: Character, card: Card, aim: Character | Cell) -> Area:
    own = footprint_of(state, actor)
    aimed = footprint_of(state, aim) if isinstance(aim, Character) else Footprint(aim)
    # Large figures count from their nearest sides, but an area round oneself from the middle.
    cell = own.cells[len(own.cells) // 2] if aimed == own else aimed.nearest_to(own.corner)
    start = own.nearest_to(cell)
    extent = card.extent + (own.size // 2 if aimed == own else 0)
    area, steps = Area(card.area or "circle", extent, start, cell), own.steps_to(aimed)
    if area.shape != "circle" and cell == start:
        raise Refusal("target_is_self")
    if area.shape == "circle" and steps > card.range:
        raise Refusal("out_of_range", steps=steps, range=card.range)
    if area.shape != "circle" and not area.covers(cell):
        raise Refusal("out_of_range", steps=steps, range=card.extent - 1)
    if not isinstance(aim, Character) and not _is_open_to_aim(state, actor, cell):
        raise Refusal("no_ground_in_sight")
    if not is_clear_between(state, Footprint(start), Footprint(cell)):
        raise Refusal("wall_between")
    return area


def _caught_in(state: State, actor: Character, card: Card, area: Area) -> list[Character]:
    """Who is in an area, the hidden too.

    With the target `foe` it spares nobody, with `self` only its user, and otherwise the other side.
    """

    def is_meant(other: Character) -> bool:
        if card.target in ("foe", "self"):
            return card.target == "foe" or other.key != actor.key
        return _is_meant_for(actor, card, other)

    def is_reached(cell: Cell) -> bool:
        return area.covers(cell) and is_clear_between(state, origin, Footprint(cell))

    # No area reaches further than its extent.
    origin = Footprint(area.origin)
    near = [(other, stands) for other, stands in _fighters(state) if stands.steps_to(origin) < area.extent]
    meant = [(other, stands) for other, stands in near if _can_be_reached(card, other) and is_meant(other)]
    return [other for other, stands in meant if any(map(is_reached, stands.cells))]


def require_usable(state: State, actor: Character, card: Card) -> None:
    """Refuse an ability that cannot be used now, whatever it is aimed at."""
    require_ready(state, actor, card)
    if state.find(Fighter, actor.key):
        require_turn(state, actor.key)
        system_of(state).abilities.require_time(state, actor.key, card)
    elif card.is_hostile or card.summons or (card.area and card.target == "self"):
        raise Refusal("only_in_a_fight")


def targets_of(state: State, actor: Character, card: Card, aim: AbilityAim) -> list[Character]:
    """Whom it would fall on, or a refusal."""
    require_usable(state, actor, card)
    if card.is_aimed and (aim is None or not (isinstance(aim, Character) or card.area)):
        raise Invalid("ability_needs_target", field="target")
    if card.is_aimed and isinstance(aim, Character) and not _may_aim_at(state, actor, card, aim):
        raise Refusal("needs_a_foe" if card.is_hostile else "needs_an_ally", field="target")
    return falls_on(state, actor, card, aim)


def falls_on(state: State, actor: Character, card: Card, aim: AbilityAim) -> list[Character]:
    """Whom a usable ability falls on, given an aim that it may take. It refuses one that is too far."""
    if card.area and state.find(Fighter, actor.key):
        return _caught_in(
            state, actor, card, area_of(state, actor, card, aim if card.is_aimed and aim else actor)
        )
    if card.is_aimed and isinstance(aim, Character) and not card.area:
        _require_in_range(state, actor, card, aim)
        return [aim]
    everyone = candidates(state, actor, card)
    near = [it for it in everyone if not why_not(partial(_require_in_range, state, actor, card, it))]
    if not near:
        raise Refusal("nobody_in_range", range=card.range)
    return near
