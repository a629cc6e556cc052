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
from app.engine.model.system import EffectHandler, Landing
from app.engine.rules.characters.spawning import give_number
from app.engine.rules.combat.lineup import MOST_FIGHTERS, enlist
from app.engine.rules.combat.movement import go
from app.engine.rules.effects.applying import give_up
from app.engine.rules.exploration.placing import occupants, place_near
from app.engine.rules.exploration.posts import spawn_unmet
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import layout_of, open_doors
from app.engine.rules.visibility.telling import mention, tell


def _force(game: Transaction, landing: Landing) -> None:
    """In a straight line, until a wall, a shut door, an obstacle or anyone stands in the way."""
    bearer, by = landing.bearer, landing.by
    if by is None or not (piece_of(game, bearer.key) and piece_of(game, by.key)):
        return
    here, there = footprint_of(game, bearer), footprint_of(game, by)
    (x, y), is_push = here.corner, landing.effect.kind == "push"
    # From middle to middle, in half cells.
    dx, dy = (2 * (a - b) + here.size - there.size for a, b in zip(here.corner, there.corner, strict=True))
    layout, doors, taken = layout_of(game), open_doors(game), occupants(game, here.size, but=bearer.key)
    path = [here.corner]
    for cell in islice(
        ray(here.corner, (x + dx, y + dy) if is_push else (x - dx, y - dy)), max(0, landing.amount)
    ):
        is_on_the_puller = Footprint(cell, here.size).steps_to(there) < 0
        if cell in taken or cell not in layout.exits(path[-1], doors, here.size) or is_on_the_puller:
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
            lambda: place_near(game, beside.cell, monster.size)
        ):
            return give_up(game, landing)
        made = spawn_unmet(game, monster, hidden=user.hidden)
        made = game.put(made.but(side=user.side, companion=user.side == "party"))
        if user.side == "party":
            game.put(game.get(Profile, made.key).but(owner=game.get(Profile, user.key).owner))
        enlist(game, made, place_near(game, beside.cell, monster.size))
        if is_public(game, made):
            give_number(game, game.get(Character, made.key))
        tell(game, Summoned(character=mention(game, made), source=landing.cause.get("source"), rule="F9"))
    return None


ON_THE_FIELD: dict[str, EffectHandler] = {"push": _force, "pull": _force, "summon": _summon}
