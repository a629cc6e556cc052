"""Events about characters, which only those who know of them may hear."""

from dataclasses import dataclass

from app.engine.kernel.events import GM_ONLY, Event
from app.engine.kernel.seats import GM
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, owner_of
from app.engine.model.events.parts import CharacterEvent, Mention
from app.engine.rules.visibility.characters import is_public, name_of


def mention(state: State, character: Character) -> Mention:
    key, side, now = character.key, character.side, state.get(Character, character.key)

    def made(state: State) -> Mention:
        return Mention(key=key, name=name_of(state, now), side=side)

    # The name of one that is kept, or has no number yet, depends on more than its profile.
    if now.kept or (now.monster and not now.number):
        return made(state)
    return state.kept((mention, key, side, now.number), (Profile,), made)


def tell(game: Transaction, event: Event) -> None:
    """Emit an event. If it mentions someone who is not public, only the GM and that one's player hear it."""
    owners = {
        owner_of(game, it.key)
        for it in vars(event).values()
        if type(it) is Mention and not is_public(game, game.get(Character, it.key))
    }
    if not owners:
        game.emit(event)
    elif len(owners) == 1 and (owner := owners.pop()):
        game.emit(event, (GM.key, owner))
    else:
        game.emit(event, GM_ONLY)


def tell_numbers(game: Transaction, event: CharacterEvent) -> None:
    """Emit an event about what only a sheet shows. Only the GM hears it of anyone but a hero."""
    if event.character.side == "party":
        tell(game, event)
    else:
        game.emit(event, GM_ONLY)


@dataclass
class DiceOwner:
    """Lasts for one action. With `is_gms` its dice are the GM's, whoever's turn it is."""

    is_gms: bool = False
