"""What commands about characters share: who may send them, and whom they fall on."""

from app.engine.characters.character import Character, travellers
from app.engine.characters.roster import Keys
from app.engine.command import Action
from app.engine.game import Game
from app.engine.refusal import Refusal
from app.engine.values import Key
from app.engine.world import State


def living(state: State, key: str) -> Character:
    character = state.get(Character, key)
    if not character.alive:
        raise Refusal("actor_dead")
    return character


class Deed(Action):
    """Something that a living character does, at the word of whoever plays it."""

    players_may = True
    acts_for = "character"

    character: Key

    def run(self, game: Game) -> None:
        self.act(game, living(game, self.character))

    def act(self, game: Game, character: Character) -> None:
        raise NotImplementedError


class ForSome(Action):
    """The GM's hand on the `characters` named, or with none on everyone who travels with the party."""

    characters: Keys = ()

    def chosen(self, state: State) -> list[Character]:
        chosen = [living(state, key) for key in dict.fromkeys(self.characters)] or travellers(state)
        if not chosen:
            raise Refusal("nobody_to_choose")
        return chosen
