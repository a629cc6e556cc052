"""Effects on the field: pushes, pulls and summons. Where there is no field they do nothing."""

from itertools import islice

from app.engine.geometry.areas import ray
from app.engine.kernel.refusal import why_not
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character, Profile
from app.engine.model.events.effects import Summoned
from app.engine.model.fight import Fighter, piece_of
from app.engine.model.monster import Monster
from app.engine.model.system import EffectHandler, Landing
from app.engine.rules.characters.spawning import give_number
from app.engine.rules.combat.lineup import MOST_FIGHTERS, enlist
from app.engine.rules.combat.movement import go
from app.engine.rules.effects.applying import give_up
from app.engine.rules.exploration.placing import on_the_field, place_near
from app.engine.rules.exploration.posts import spawn_unmet
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import layout_of, open_doors
from app.engine.rules.visibility.telling import mention, tell


def _force(game: Transaction, landing: Landing) -> None:
    """In a straight line, until a wall, a shut door, an obstacle or anyone stands in the way."""
    here, there = (piece_of(game, it.key) if it else None for it in (landing.bearer, landing.by))
    if here is None or there is None:
        return
    (x, y), is_push = here.cell, landing.effect.kind == "push"
    toward = (2 * x - there.cell[0], 2 * y - there.cell[1]) if is_push else there.cell
    layout, doors, taken = layout_of(game), open_doors(game), {cell for _, cell in on_the_field(game)}
    path = [here.cell]
    for cell in islice(ray(here.cell, toward), max(0, landing.amount)):
        if cell in taken or cell not in layout.exits(path[-1], doors) or cell == there.cell:
            break
        path.append(cell)
    if path[1:]:
        go(game, landing.bearer, path[1:], "push" if is_push else "pull")


def _summon(game: Transaction, landing: Landing) -> None:
    """Beside the bearer, on the summoner's side and played by its player, until the fight ends."""
    monster, beside, user = (
        game.find(Monster, landing.effect.monster or ""),
        game.find(Fighter, landing.bearer.key),
        landing.user,
    )
    if monster is None or beside is None:
        return give_up(game, landing)
    for _ in range(min(landing.amount, MOST_FIGHTERS)):
        if len(game.by_key(Fighter.entity)) >= MOST_FIGHTERS or why_not(
            lambda: place_near(game, beside.cell)
        ):
            return give_up(game, landing)
        made = spawn_unmet(game, monster, hidden=user.hidden)
        made = game.put(made.but(side=user.side, companion=user.side == "party"))
        if user.side == "party":
            game.put(game.get(Profile, made.key).but(owner=game.get(Profile, user.key).owner))
        enlist(game, made, place_near(game, beside.cell))
        if is_public(game, made):
            give_number(game, game.get(Character, made.key))
        tell(game, Summoned(character=mention(game, made), source=landing.cause.get("source"), rule="F9"))
    return None


ON_THE_FIELD: dict[str, EffectHandler] = {"push": _force, "pull": _force, "summon": _summon}
