"""K3: more potions in a day than the system allows kill."""

from app.engine.characters.character import Character
from app.engine.characters.health import set_health
from app.engine.characters.telling import tell
from app.engine.game import Game
from app.engine.refusal import Refusal
from app.engine.world import State


def next_potion_kills(state: State, character: Character) -> bool:
    limit = state.system.sheets.potion_limit(state)
    return limit is not None and character.potions >= limit


def count_potion(game: Game, key: str, *, confirmed: bool) -> None:
    """Call it before the potion's effects. The deadly one is drunk only once its warning is `confirmed`."""
    character = game.get(Character, key)
    kills = next_potion_kills(game, character)
    if kills and not confirmed:
        raise Refusal("deadly_potion", drunk=character.potions)
    game.put(character.but(potions=character.potions + 1))
    if kills:
        tell(game, "overdose", character=character, drunk=character.potions + 1, rule="K3")
        set_health(game, key, 0)
