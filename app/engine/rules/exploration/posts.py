"""A battle map's waiting monsters: waking them, keeping them for a next visit, and following the editor."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import TypeVar

from app.engine.geometry.cells import Cell
from app.engine.geometry.footprints import Footprint
from app.engine.geometry.grid import distance
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.battle_map import BattleMap, MapProgress, Survivor, current_map, progress_on_map
from app.engine.model.character import Character, Profile
from app.engine.model.fight import Fighter, Figure, piece_of
from app.engine.model.monster import Monster, Post
from app.engine.rules.characters.roster import remove_character
from app.engine.rules.characters.spawning import spawn
from app.engine.rules.exploration.placing import occupants, on_the_field, place_near
from app.engine.rules.visibility.sight import layout_of

K = TypeVar("K")


def spawn_unmet(game: Transaction, monster: Monster, *, hidden: bool) -> Character:
    """Make a foe that gets its number only when it is first seen."""
    return game.put(spawn(game, monster, hidden=True).but(hidden=hidden))


def take_off(game: Transaction, key: str) -> None:
    """Take someone off the field. A bestiary monster that the GM has not kept is removed altogether."""
    game.remove(Fighter, key)
    game.remove(Figure, key)
    character = game.find(Character, key)
    if character and character.is_passing:
        remove_character(game, character)


def _free_cell(state: State, wanted: Cell, size: int) -> Cell:
    is_free = layout_of(state).has_room(Footprint(wanted, size)) and wanted not in occupants(state, size)
    return wanted if is_free else place_near(state, wanted, size)


def _wake(game: Transaction, at: Post, post: Post | None) -> None:
    """Put a post's monster on the map.

    Its key comes from its cell, since a count would tell of the others.
    """
    monster = game.find(Monster, at.monster)
    if monster is None:
        return
    cell, foe = _free_cell(game, at.cell, monster.size), spawn_unmet(game, monster, hidden=at.hidden)
    profile, key = game.get(Profile, foe.key), game.new_key(Character, f"foe{cell[0]}-{cell[1]}-")
    take_off(game, foe.key)
    for entity in (foe.but(post=post), profile, Figure(cell=cell)):
        game.put(entity.but(key=key))


def _traced(progress: MapProgress, monsters: Mapping[K, Survivor]) -> dict[K, Survivor]:
    """The monsters, each with its post. Format 1 stored none, so there it is the nearest of its kind."""
    traced, claimed = dict(monsters), {it.post for it in monsters.values()}
    pairs = [] if progress.has_origins else list(product(monsters, progress.woken))
    for key, post in sorted(pairs, key=lambda pair: distance("square", monsters[pair[0]].cell, pair[1].cell)):
        if traced[key].post is None and post not in claimed and post.monster == traced[key].monster:
            traced[key] = traced[key].but(post=post)
            claimed.add(post)
    return traced


def _left_behind(progress: MapProgress) -> list[Survivor]:
    return list(_traced(progress, dict(enumerate(progress.survivors))).values())


def _awake(state: State) -> dict[str, Survivor]:
    return {
        foe.key: Survivor(monster=foe.monster, cell=cell, hidden=foe.hidden, post=foe.post)
        for foe, cell in on_the_field(state)
        if foe.monster and not foe.kept and foe.side == "foes"
    }


def wake_monsters(game: Transaction) -> None:
    """On entering: those who were left alive and have not been erased since, and those who are new."""
    progress, posts = progress_on_map(game), current_map(game).posts
    waking: list[tuple[Post, Post | None]] = [(it, it.post) for it in _left_behind(progress)]
    waking = [(at, post) for at, post in waking if post is None or post in posts]
    known = {*progress.woken, *(post for _, post in waking)}
    waking += [(post, post) for post in posts if post not in known]
    game.put(
        progress.but(
            woken=tuple(post for post in progress.woken if post in posts), survivors=(), has_origins=True
        )
    )
    for at, post in sorted(waking, key=lambda pair: pair[0].hidden):
        _wake(game, at, post)


def leave_monsters(game: Transaction) -> None:
    game.put(progress_on_map(game).but(survivors=tuple(_awake(game).values())))


def forget_posts(game: Transaction, field: BattleMap, added: Sequence[Post]) -> None:
    """A post that is put back where a dead monster's was erased wakes a new one."""
    if (progress := game.find(MapProgress, field.key)) and set(added) & set(progress.woken):
        living = {it.post for it in _left_behind(progress)}
        game.put(progress.but(woken=tuple(it for it in progress.woken if it not in added or it in living)))


def follow_posts(game: Transaction, remove: Callable[[Transaction, str], None]) -> bool:
    """Bring the explored map's monsters in line with its posts, and say whether they were not.

    `remove` takes a monster out, of a fight too. One whose post is gone moves, with its wounds, to a new post
    of its kind if there is one.
    """
    progress = progress_on_map(game)
    posts = current_map(game).posts
    living = _traced(progress_on_map(game), _awake(game))
    # The slain still lie there.
    taken = {*progress.woken, *(character.post for character in game.all(Character))}
    unplaced = [post for post in posts if post not in taken]
    strays = {key: it for key, it in living.items() if it.post not in (None, *posts)}
    if strays:
        game.put(progress.but(woken=tuple(post for post in progress.woken if post in posts)))
    is_behind = bool(unplaced or strays)
    for key, awake in strays.items():
        post, piece = next((it for it in unplaced if it.monster == awake.monster), None), piece_of(game, key)
        if post is None or piece is None:
            remove(game, key)
            continue
        unplaced.remove(post)
        game.put(game.get(Character, key).but(post=post, hidden=post.hidden))
        if post.cell not in (piece.cell, awake.post and awake.post.cell):
            game.put(piece.but(cell=_free_cell(game, post.cell, game.get(Character, key).size)))
    for post in sorted(unplaced, key=lambda post: post.hidden):
        _wake(game, post, post)
    return is_behind
