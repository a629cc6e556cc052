"""Hiding a character from the players, and revealing it."""

from pydantic import StrictBool

from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character
from app.engine.model.events.characters import Met, Revealed, Vanished
from app.engine.rules.characters.acting import OnTokens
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


def introduce(game: Transaction, key: str) -> None:
    """Have the party meet a neutral, unless it is hidden or already met."""
    character = game.get(Character, key)
    if character.side == "neutral" and not (character.met or character.hidden):
        tell(game, Met(character=mention(game, game.put(character.but(met=True)))))


class SetHidden(OnTokens):
    """Hide a `character` or several `characters` from the players, or reveal them."""

    type = "set_hidden"

    hidden: StrictBool

    def act(self, game: Transaction, character: Character) -> None:
        if not self.hidden:
            reveal(game, character.key)
            introduce(game, character.key)
        elif not character.hidden:
            tell(game, Vanished(character=mention(game, character)))
            game.put(character.but(hidden=True))
