"""Hiding a character from the players, and revealing it."""

from pydantic import StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.character import Character
from app.engine.model.events.characters import Revealed, Vanished
from app.engine.rules.characters.spawning import give_number
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.telling import mention, tell


def reveal(game: Transaction, key: str) -> None:
    character = game.get(Character, key)
    if character.hidden:
        found = game.put(character.but(hidden=False))
        tell(
            game,
            Revealed(character=mention(game, give_number(game, found) if is_public(game, found) else found)),
        )


class SetHidden(Action):
    """Hide a character from the players, or reveal it."""

    type = "set_hidden"
    works_in_pause = True

    character: Key
    hidden: StrictBool

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        if not self.hidden:
            reveal(game, character.key)
        elif not character.hidden:
            tell(game, Vanished(character=mention(game, character)))
            game.put(character.but(hidden=True))
