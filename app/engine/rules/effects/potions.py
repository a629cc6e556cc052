"""K3: more potions in a day than the system allows kill."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.effects import Overdose
from app.engine.model.system import sheets_of
from app.engine.rules.characters.health import kill
from app.engine.rules.visibility.telling import mention, tell


def next_potion_kills(state: State, character: Character) -> bool:
    limit = sheets_of(state).potion_limit(state)
    return limit is not None and character.potions >= limit


def count_potion(game: Transaction, key: str, *, confirmed: bool) -> None:
    """Call it before the potion's effects. The deadly one is drunk only once its warning is `confirmed`."""
    character = game.get(Character, key)
    kills = next_potion_kills(game, character)
    if kills and not confirmed:
        raise Refusal("deadly_potion", drunk=character.potions)
    game.put(character.but(potions=character.potions + 1))
    if kills:
        tell(game, Overdose(character=mention(game, character), drunk=character.potions + 1, rule="K3"))
        kill(game, key)
