"""Effects on the field: pushes, pulls and summons. Where there is no field they do nothing."""

from itertools import islice

from app.engine.geometry.areas import ray
from app.engine.geometry.footprints import Footprint
from app.engine.kernel.refusal import why_not
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character, Profile
from app.engine.model.events.effects import Summoned
from app.engine.model.fight import Fighter, footprint_of, piece_of
from app.engine.model.monster import Monster
from app.engine.model.system import EffectHandler, RolledEffect
from app.engine.rules.characters.spawning import give_number
from app.engine.rules.combat.lineup import MOST_FIGHTERS, enlist
from app.engine.rules.combat.movement import go
from app.engine.rules.effects.applying import report_failure
from app.engine.rules.exploration.placing import occupants, place_near
from app.engine.rules.exploration.posts import spawn_unmet
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import layout_of, open_doors
from app.engine.rules.visibility.telling import mention, tell


def _force(game: Transaction, rolled: RolledEffect) -> None:
    """In a straight line, until a wall, a shut door, an obstacle or anyone stands in the way."""
    bearer, by = rolled.bearer, rolled.by
    if by is None or not (piece_of(game, bearer.key) and piece_of(game, by.key)):
        return
    here, there = footprint_of(game, bearer), footprint_of(game, by)
    (x, y), is_push = here.corner, rolled.effect.kind == "push"
    # From middle to middle, in half cells.
    dx, dy = (2 * (a - b) + here.size - there.size for a, b in zip(here.corner, there.corner, strict=True))
    layout, doors, taken = layout_of(game), open_doors(game), occupants(game, here.size, but=bearer.key)
    path = [here.corner]
    toward = (x + dx, y + dy) if is_push else (x - dx, y - dy)
    for cell in islice(ray(here.corner, toward), max(0, rolled.amount)):
        is_on_the_puller = Footprint(cell, here.size).steps_to(there) < 0
        if cell in taken or cell not in layout.exits(path[-1], doors, here.size) or is_on_the_puller:
            break
        path.append(cell)
    if path[1:]:
        go(game, rolled.bearer, path[1:], "push" if is_push else "pull")


def _summon(game: Transaction, rolled: RolledEffect) -> None:
    """Beside the bearer, on the summoner's side and played by its player, until the fight ends."""
    monster = game.find(Monster, rolled.effect.monster or "")
    beside = game.find(Fighter, rolled.bearer.key)
    user = rolled.user
    if monster is None or beside is None:
        report_failure(game, rolled)
        return
    for _ in range(min(rolled.amount, MOST_FIGHTERS)):
        is_full = len(game.by_key(Fighter.entity)) >= MOST_FIGHTERS
        if is_full or why_not(lambda: place_near(game, beside.cell, monster.size)):
            report_failure(game, rolled)
            return
        made = spawn_unmet(game, monster, hidden=user.hidden)
        made = game.put(made.but(side=user.side, companion=user.side == "party"))
        if user.side == "party":
            game.put(game.get(Profile, made.key).but(owner=game.get(Profile, user.key).owner))
        enlist(game, made, place_near(game, beside.cell, monster.size))
        if is_public(game, made):
            give_number(game, game.get(Character, made.key))
        tell(game, Summoned(character=mention(game, made), source=rolled.cause.get("source"), rule="F9"))


ON_THE_FIELD: dict[str, EffectHandler] = {"push": _force, "pull": _force, "summon": _summon}
