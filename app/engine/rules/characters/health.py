"""C4: health rises and falls, and at 0 the character dies."""

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.characters import Died, Healed, Revived, Wounded
from app.engine.model.events.parts import Cause, Mention
from app.engine.model.fight import Fighter
from app.engine.model.system import sheets_of
from app.engine.rules.characters.happenings import happen
from app.engine.rules.characters.stats import stat
from app.engine.rules.visibility.telling import mention, tell


def require_room_to_rise(game: Transaction, key: str) -> None:
    """F4: someone may have stepped onto the cell where it fell."""
    fallen = game.find(Fighter, key)
    others = (other for other in game.all(Fighter) if game.get(Character, other.key).alive)
    if fallen and any(other.cell == fallen.cell for other in others):
        raise Refusal("cell_taken")


def set_health(game: Transaction, key: str, hp: int, by: str | None = None) -> Character:
    """Within 0 and the maximum, with the death or the return from it that follows."""
    before = game.get(Character, key)
    hp = max(0, min(hp, stat(game, before, "max_hp")))
    if hp and not before.alive:
        require_room_to_rise(game, key)
    if before.alive and not hp:
        happen(game, "down", key, by)
    released = {} if hp else {"conditions": (), "possessed": False, "taken_over": False, "hp_cut": 0}
    after = game.put(before.but(hp=hp, alive=hp > 0, **released))
    if before.alive != after.alive:
        tell(game, (Revived if after.alive else Died)(character=mention(game, after)))
    return after


def keep_within_limits(game: Transaction, key: str) -> None:
    """After a change to a character's numbers, which may have lowered a maximum."""
    sheets_of(game).keep_within_limits(game, set_health(game, key, game.get(Character, key).hp))


def follow_correction(game: Transaction, key: str) -> None:
    """After the GM's edit of a rule, a card or a stat. A slip that is put right costs no health."""
    character, was = game.get(Character, key), game.base.get(Character, key)
    most = stat(game, character, "max_hp")
    risen = max(0, most - stat(game.base, was, "max_hp"))
    hp = min(was.hp + min(was.hp_cut, risen), most)
    game.put(character.but(hp=hp, hp_cut=was.hp + was.hp_cut - hp))
    keep_within_limits(game, key)


class Wound(TypedDict):
    character: Mention
    damage: int
    before: int
    hp: int


def wound_of(state: State, key: str, damage: int) -> Wound:
    """The fields of any `Wounded` event, for damage that armour has already been taken from."""
    character = state.get(Character, key)
    hp = max(0, character.hp - damage)
    return Wound(character=mention(state, character), damage=damage, before=character.hp, hp=hp)


def wound(game: Transaction, event: Wounded, by: str | None) -> None:
    tell(game, event)
    if event.damage:
        happen(game, "damaged", event.character.key, by, event.damage)
    set_health(game, event.character.key, event.hp, by)


def heal(game: Transaction, key: str, amount: int, cause: Cause) -> None:
    """Up to the maximum."""
    character = game.get(Character, key)
    hp = min(character.hp + amount, stat(game, character, "max_hp"))
    tell(game, Healed(character=mention(game, character), before=character.hp, hp=hp, amount=amount, **cause))
    set_health(game, key, hp)
