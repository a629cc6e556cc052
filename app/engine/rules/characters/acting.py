"""What commands about characters share: who may send them, and whom they fall on."""

from typing import ClassVar, Self

from pydantic import model_validator

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Keys
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_plays, require_up, travellers


def living(state: State, key: str) -> Character:
    character = state.get(Character, key)
    if not character.alive:
        raise Refusal("actor_dead")
    return character


def able(state: State, key: str) -> Character:
    character = state.get(Character, key)
    require_up(character)
    return character


class PlayersAction(Action):
    """A player may send it, but only for a character that they play."""

    players_may = True
    # The field that names the character.
    acts_for: ClassVar[str] = "actor"

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if (character := getattr(self, self.acts_for)) is not None:
            require_plays(state, seat, character)


class CharacterAction(PlayersAction):
    """Something that a character on its feet does, at the word of whoever plays it."""

    acts_for = "character"

    character: Key

    def run(self, game: Transaction) -> None:
        self.act(game, able(game, self.character))

    def act(self, game: Transaction, character: Character) -> None:
        raise NotImplementedError


class ForSome(Action):
    """The GM's hand on the `characters` named, or with none on everyone who travels with the party."""

    characters: Keys = ()

    def chosen(self, state: State) -> list[Character]:
        chosen = [living(state, key) for key in dict.fromkeys(self.characters)] or travellers(state)
        if not chosen:
            raise Refusal("nobody_to_choose")
        return chosen


class OnTokens(Action):
    """The GM's hand on one `character`, or on several `characters` as one step."""

    works_in_pause = True

    character: Key | None = None
    characters: Keys = ()

    @model_validator(mode="after")
    def _names_someone(self) -> Self:
        if not (self.character or self.characters):
            raise ValueError(Invalid("nobody_to_choose", field="character"))
        return self

    def run(self, game: Transaction) -> None:
        keys = dict.fromkeys(filter(None, (self.character, *self.characters)))
        for key in [game.get(Character, key).key for key in keys]:
            # What was done to one may have ended the scene, and taken the next with it.
            if character := game.find(Character, key):
                self.act(game, character)

    def act(self, game: Transaction, character: Character) -> None:
        raise NotImplementedError
