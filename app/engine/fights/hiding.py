"""Hidden fighters: whom a character knows of, and how one comes to be seen."""

from pydantic import StrictBool

from app.engine.characters.bestiary import give_number
from app.engine.characters.character import Character, is_public, public_character
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.fights.turns import is_standing, standing
from app.engine.game import Game
from app.engine.refusal import Refusal
from app.engine.seats import Seat
from app.engine.values import Key
from app.engine.world import State


def knows_of(state: State, character: Character, other: Character) -> bool:
    """Heroes know of whom the party sees. Foes are the GM's, and know of all but a hidden hero."""
    if other.key == character.key:
        return False
    return is_public(state, other) if character.side == "party" else other.side == "foes" or not other.hidden


def known_to(state: State, character: Character) -> list[Character]:
    """The other living fighters that it plans around."""
    return [other for other in standing(state) if knows_of(state, character, other)]


def enemies_of(state: State, character: Character) -> list[Character]:
    return [other for other in known_to(state, character) if other.side != character.side]


def chosen_target(state: State, seat: Seat, actor: Character, key: str) -> Character:
    target = public_character(state, seat, key)
    if target.key == actor.key:
        raise Refusal("target_is_self")
    if not is_standing(state, key):
        raise Refusal("target_not_fighting")
    return target


def reveal(game: Game, key: str) -> None:
    character = game.get(Character, key)
    if character.hidden:
        found = game.put(character.but(hidden=False))
        tell(game, "revealed", character=give_number(game, found) if is_public(game, found) else found)


class SetHidden(Action):
    """Hide a character from the players, or reveal it."""

    type = "set_hidden"
    works_in_pause = True

    character: Key
    hidden: StrictBool

    def run(self, game: Game) -> None:
        character = game.get(Character, self.character)
        if not self.hidden:
            reveal(game, character.key)
        elif not character.hidden:
            tell(game, "vanished", character=character)
            game.put(character.but(hidden=True))
