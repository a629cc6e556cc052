"""Being on a battle map outside a fight: coming to it, being noticed on it, and leaving it."""

from pydantic import StrictBool

from app.engine.characters.bestiary import Monster, give_number, spawn
from app.engine.characters.character import Character, Profile, is_public, travellers
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.fights.field import Field, Post, battle_map
from app.engine.fights.fight import Exploration, Fight, Fighter, Figure
from app.engine.fights.placing import on_the_field, party_start, place_near
from app.engine.fights.visibility import Survey, remember, survey_of
from app.engine.game import Game
from app.engine.maps.world_map import site_at
from app.engine.refusal import Refusal
from app.engine.travel.party import Party
from app.engine.values import Cell, Key
from app.engine.world import State


def map_of_this_place(state: State) -> Field | None:
    party = state.get(Party)
    place = site_at(state, party.map, party.cell)
    return state.find(Field, place.battle_map) if place and place.battle_map else None


def spawn_unmet(game: Game, monster: Monster, *, hidden: bool) -> Character:
    """It gets its number when it is first seen."""
    return game.put(spawn(game, monster, hidden=True).but(hidden=hidden))


def look_around(game: Game) -> None:
    """The party remembers what it sees, and notices the monsters that it has not met before."""
    remember(game)
    for character, _ in on_the_field(game):
        if character.monster and not character.number and is_public(game, character):
            tell(game, "sighted", character=give_number(game, character))


def enter_map(game: Game, field: Field) -> None:
    if game.find(Fight):
        raise Refusal("in_a_fight")
    if not travellers(game):
        raise Refusal("nobody_travels")
    if game.find(Exploration):
        leave_map(game)
    party = game.get(Party)
    game.put(Exploration(field=field.key, started=game.seq, world_map=party.map, world_cell=party.cell))
    game.emit("map_entered", name=field.name)
    start = party_start(game)
    for hero in travellers(game):
        game.put(Figure(key=hero.key, cell=place_near(game, start)))
    survey = survey_of(game)
    fresh = tuple(post for post in field.posts if post not in survey.woken)
    game.put(survey.but(woken=(*survey.woken, *fresh), survivors=()))
    for post in sorted((*survey.survivors, *fresh), key=lambda post: post.hidden):
        if monster := game.find(Monster, post.monster):
            is_free = field.is_open(post.cell) and all(it.cell != post.cell for it in game.all(Figure))
            _wake(game, monster, post.cell if is_free else place_near(game, post.cell), hidden=post.hidden)


def _wake(game: Game, monster: Monster, cell: Cell, *, hidden: bool) -> None:
    """Its key comes from its cell, because a counted one would tell how many others there are."""
    foe = spawn_unmet(game, monster, hidden=hidden)
    profile, key = game.get(Profile, foe.key), game.new_key(Character, f"foe{cell[0]}-{cell[1]}-")
    take_off(game, foe.key)
    for entity in (foe, profile, Figure(cell=cell)):
        game.put(entity.but(key=key))


def take_off(game: Game, key: str) -> None:
    """A bestiary monster exists only while it is on the field."""
    game.remove(Fighter, key)
    game.remove(Figure, key)
    character = game.find(Character, key)
    if character and character.monster:
        game.remove(Character, key)
        game.remove(Profile, key)


def leave_map(game: Game) -> None:
    survivors = tuple(
        Post(monster=foe.monster, cell=cell, hidden=foe.hidden)
        for foe, cell in on_the_field(game)
        if foe.monster
    )
    game.put(survey_of(game).but(survivors=survivors))
    for figure in game.all(Figure):
        take_off(game, figure.key)
    game.remove(Exploration)
    game.emit("map_left")


def settle_exploration(game: Game) -> None:
    """After any action: whoever has gone from the table goes from the map, and the party may have too."""
    exploration, party = game.get(Exploration), game.get(Party)
    for figure in game.all(Figure):
        character = game.find(Character, figure.key)
        if character is None or character.absent:
            game.remove(Figure, figure.key)
    if (exploration.world_map, exploration.world_cell) != (party.map, party.cell) and not game.find(Fight):
        leave_map(game)


class OpenBattleMap(Action):
    """Put the party on a battle map to explore it. With `anew`, it is as if they had never been there."""

    type = "open_battle_map"
    scope = "fight"

    battle_map: Key
    anew: StrictBool = False

    def run(self, game: Game) -> None:
        field = battle_map(game, self.battle_map)
        if game.find(Exploration) and not game.find(Fight):
            leave_map(game)
        if self.anew:
            game.remove(Survey, field.key)
        enter_map(game, field)


class LeaveBattleMap(Action):
    """Go back to the world map. What was seen, the doors and the surviving monsters wait for a next visit."""

    type = "leave_battle_map"
    scope = "fight"

    def run(self, game: Game) -> None:
        game.get(Exploration)
        if game.find(Fight):
            raise Refusal("in_a_fight")
        leave_map(game)
