"""Events about characters, which only those who know of them may hear."""

from typing import Any

from app.engine.kernel.events import EVERYONE
from app.engine.kernel.seats import GM
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile
from app.engine.rules.visibility.characters import is_public, name_of


def mention(state: State, character: Character) -> Json:
    """A character as the log remembers it, whatever becomes of it later."""
    return {"key": character.key, "name": name_of(state, character), "side": character.side}


def tell(game: Transaction, type: str, /, *, secret: Json | None = None, **data: Any) -> None:
    """Emit an event. Each character in it becomes a mention, and one that is not public keeps it private."""
    about = {field: game.get(Character, it.key) for field, it in data.items() if isinstance(it, Character)}
    unseen = [character for character in about.values() if not is_public(game, character)]
    audience = EVERYONE
    if unseen:
        owners = {game.get(Profile, character.key).owner for character in unseen}
        owner = owners.pop() if len(owners) == 1 else None
        audience = (GM.key, owner) if owner else (GM.key,)
    mentions = {field: mention(game, character) for field, character in about.items()}
    game.emit(type, audience=audience, secret=secret, **{**data, **mentions})


def tell_numbers(game: Transaction, type: str, character: Character, numbers: Json, /, **data: Any) -> None:
    """As `tell`, with numbers that everyone may know of a hero and only the GM of a foe."""
    if character.side == "party":
        tell(game, type, character=character, **numbers, **data)
    else:
        tell(game, type, character=character, secret=numbers, **data)
