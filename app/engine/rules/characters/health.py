"""C4: health rises and falls, and at 0 the character dies or, by a house rule, is out cold."""

from typing_extensions import TypedDict

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.campaign import HealthRules
from app.engine.model.character import Character
from app.engine.model.events.characters import CameTo, Died, Downed, Healed, Revived, Wounded
from app.engine.model.events.parts import Cause, Mention
from app.engine.model.fight import Fighter, footprint_of
from app.engine.model.system import sheets_of
from app.engine.rules.characters.stats import stat
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.visibility.telling import mention, tell


def require_room_to_rise(game: Transaction, key: str) -> None:
    """F4: someone may have stepped onto the cell where it fell."""
    if game.find(Fighter, key):
        fallen = footprint_of(game, game.get(Character, key))
        others = (game.get(Character, fighter.key) for fighter in game.all(Fighter))
        if any(other.alive and footprint_of(game, other).steps_to(fallen) < 0 for other in others):
            raise Refusal("cell_taken")


def _fall(game: Transaction, before: Character, by: str | None, *, dies: bool) -> Character:
    if before.is_up:
        happen(game, "down", before.key, by)
    released = {"conditions": (), "possessed": False, "taken_over": False, "hp_cut": 0}
    after = game.put(before.but(hp=0, alive=not dies, down=not dies, **released))
    tell(game, (Died if dies else Downed)(character=mention(game, after)))
    return after


def kill(game: Transaction, key: str) -> None:
    """Kill a character, even where the rule for 0 health would leave it out cold."""
    _fall(game, game.get(Character, key), None, dies=True)


def set_health(game: Transaction, key: str, hp: int, by: str | None = None) -> Character:
    """Set health within 0 and the maximum. The character falls at 0, and gets up above it."""
    before = game.get(Character, key)
    hp = max(0, min(hp, stat(game, before, "max_hp")))
    if before.is_up and not hp:
        return _fall(game, before, by, dies=game.get(HealthRules).at_zero == "dead")
    if before.is_up or not hp:
        return before if hp == before.hp else game.put(before.but(hp=hp))
    if not before.alive:
        require_room_to_rise(game, key)
    after = game.put(before.but(hp=hp, alive=True, down=False))
    tell(game, (CameTo if before.down else Revived)(character=mention(game, after)))
    return after


def keep_within_limits(game: Transaction, key: str) -> None:
    """After a change to a character's numbers, which may have lowered a maximum."""
    sheets_of(game).keep_within_limits(game, set_health(game, key, game.get(Character, key).hp))


def follow_correction(game: Transaction, key: str) -> None:
    """Fit health to a maximum that the GM's edit of a rule, a card or a stat has changed.

    What is cut off is remembered, so that a slip that is put right costs no health.
    """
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
    character, damage = state.get(Character, key), max(0, damage)
    hp = max(0, character.hp - damage)
    return Wound(character=mention(state, character), damage=damage, before=character.hp, hp=hp)


def wound(game: Transaction, event: Wounded, by: str | None) -> None:
    tell(game, event)
    if event.damage:
        happen(game, "damaged", event.character.key, by, event.damage)
    set_health(game, event.character.key, event.hp, by)


def heal(game: Transaction, key: str, amount: int, cause: Cause) -> None:
    """Restore health, up to the maximum."""
    character = game.get(Character, key)
    hp = min(character.hp + amount, stat(game, character, "max_hp"))
    tell(game, Healed(character=mention(game, character), before=character.hp, hp=hp, amount=amount, **cause))
    set_health(game, key, hp)
