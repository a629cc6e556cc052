"""Events about characters, which only those who know of them may hear."""

from dataclasses import dataclass

from app.engine.kernel.events import GM_ONLY, Event
from app.engine.kernel.seats import GM
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, owner_of
from app.engine.model.events.parts import CharacterEvent, Mention
from app.engine.rules.visibility.characters import is_public, name_of


def mention(state: State, character: Character) -> Mention:
    return Mention(
        key=character.key, name=name_of(state, state.get(Character, character.key)), side=character.side
    )


def tell(game: Transaction, event: Event) -> None:
    """Emit an event. If it mentions someone who is not public, only the GM and that one's player hear it."""
    about = (game.get(Character, it.key) for _, it in event if isinstance(it, Mention))
    owners = {owner_of(game, character.key) for character in about if not is_public(game, character)}
    if not owners:
        game.emit(event)
    elif len(owners) == 1 and (owner := owners.pop()):
        game.emit(event, (GM.key, owner))
    else:
        game.emit(event, GM_ONLY)


def tell_numbers(game: Transaction, event: CharacterEvent) -> None:
    """Of what only a sheet shows. A foe's sheet is the GM's."""
    if event.character.side == "party":
        tell(game, event)
    else:
        game.emit(event, GM_ONLY)


@dataclass
class OwnDeed:
    """An action that is the GM's own, and so are its dice, whoever's turn it is."""

    is_gms: bool = False
