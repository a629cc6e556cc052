"""F9: whether an ability can be used, and whom it would fall on. Outside a fight it has no range."""

from functools import partial

from app.engine.geometry.areas import Area
from app.engine.geometry.cells import Cell
from app.engine.geometry.grid import steps_between
from app.engine.kernel.refusal import Invalid, Refusal, why_not
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.model.card import Card
from app.engine.model.character import Character, require_able, travellers
from app.engine.model.fight import Fight, Fighter, is_standing, require_turn, standing
from app.engine.model.system import system_of
from app.engine.rules.characters.pools import require_in_pool
from app.engine.rules.visibility.characters import is_public, knows_of
from app.engine.rules.visibility.line_of_fire import is_clear_between, require_line_of_fire, steps_to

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
    """All that does not depend on the aim or on the turn."""
    if card.key not in actor.abilities:
        raise Refusal("ability_unknown", field="ability")
    require_able(actor, "acting")
    if uses_left(actor, card) == 0:
        raise Refusal("no_uses_left", uses=card.uses)
    if rounds := rounds_to_recharge(state, actor, card):
        raise Refusal("recharging", n=rounds)
    if card.pool:
        require_in_pool(state, actor, card.pool, card.cost)


def _may_aim_at(state: State, actor: Character, card: Card, other: Character) -> bool:
    """Whether it is of the right side, where the actor is, and known to it, however far away."""
    if card.target == "self" or other.key == actor.key:
        return other.key == actor.key and not card.is_hostile
    if (other.side != actor.side) != card.is_hostile:
        return False
    if state.find(Fighter, actor.key):
        return is_standing(state, other.key) and knows_of(state, actor, other)
    return other in travellers(state) and not state.find(Fighter, other.key) and is_public(state, other)


def candidates(state: State, actor: Character, card: Card) -> list[Character]:
    around = standing(state) if state.find(Fighter, actor.key) else travellers(state)
    others = (other for other in around if other.key != actor.key)
    return [other for other in (actor, *others) if _may_aim_at(state, actor, card, other)]


def _require_in_range(state: State, actor: Character, card: Card, target: Character) -> None:
    if (steps := gap_to(state, actor, target)) > card.range:
        raise Refusal("out_of_range", steps=steps, range=card.range)
    if state.find(Fighter, actor.key) and target.key != actor.key:
        require_line_of_fire(state, actor, target)


def area_of(state: State, actor: Character, card: Card, aim: Character | Cell) -> Area:
    start = state.get(Fighter, actor.key).cell
    cell = state.get(Fighter, aim.key).cell if isinstance(aim, Character) else aim
    area, steps = Area(card.area or "circle", card.extent, start, cell), steps_between(start, cell)
    if area.shape != "circle" and cell == start:
        raise Refusal("target_is_self")
    if steps > card.range if area.shape == "circle" else not area.covers(cell):
        raise Refusal(
            "out_of_range", steps=steps, range=card.range if area.shape == "circle" else card.extent - 1
        )
    if not (current_map(state).holds(cell) and is_clear_between(state, start, cell)):
        raise Refusal("wall_between")
    return area


def _caught_in(state: State, actor: Character, card: Card, area: Area) -> list[Character]:
    """Aimed at one foe it spares nobody, and round its user only the user. The hidden are caught too."""

    def is_meant(other: Character) -> bool:
        if card.target in ("foe", "self"):
            return card.target == "foe" or other.key != actor.key
        return (other.side != actor.side) == card.is_hostile

    cells = ((other, state.get(Fighter, other.key).cell) for other in standing(state) if is_meant(other))
    return [
        other for other, cell in cells if area.covers(cell) and is_clear_between(state, area.origin, cell)
    ]


def targets_of(state: State, actor: Character, card: Card, aim: AbilityAim) -> list[Character]:
    """Whom it would fall on, or a refusal."""
    require_ready(state, actor, card)
    is_fighting = state.find(Fighter, actor.key) is not None
    if is_fighting:
        require_turn(state, actor.key)
        system_of(state).abilities.require_time(state, actor.key, card)
    elif card.is_hostile or card.summons or (card.area and card.target == "self"):
        raise Refusal("only_in_a_fight")
    if card.is_aimed and (aim is None or not (isinstance(aim, Character) or card.area)):
        raise Invalid("ability_needs_target", field="target")
    if card.is_aimed and isinstance(aim, Character) and not _may_aim_at(state, actor, card, aim):
        raise Refusal("needs_a_foe" if card.is_hostile else "needs_an_ally", field="target")
    if card.area and is_fighting:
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
