"""D3: opening doors and chests, with a key or a check if they are locked."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import Door, progress_on_map
from app.engine.model.card import Card
from app.engine.model.character import Character, belongings, travellers
from app.engine.model.events.dungeons import ChestOpened, FoundLocked, LockHeld, Unlocked, Way
from app.engine.model.fixtures import Chest
from app.engine.model.stash import stash_of
from app.engine.model.system import sheets_of
from app.engine.rules.dungeons.handling import (
    DungeonAction,
    at_hand,
    named,
    play_fixture,
    require_stat_for,
    take_time,
)
from app.engine.rules.exploration.doors import swing
from app.engine.rules.visibility.fixtures import is_known_locked, is_locked, is_spent, known_here, note
from app.engine.rules.visibility.sight import doors_by_key, open_doors
from app.engine.rules.visibility.telling import mention, tell

Lockable = Door | Chest


def shut_things(state: State) -> list[Lockable]:
    """A secret door is among them, but nobody is ever beside one."""
    opened = open_doors(state)
    doors = (door for door in doors_by_key(state).values() if door.ends not in opened)
    return [*doors, *(chest for chest in known_here(state, Chest) if not is_spent(state, chest))]


def key_to(state: State, lock: Lockable) -> Card | None:
    """Whoever of the party has it."""
    carried = (*stash_of(state).pack, *(item for hero in travellers(state) for item in belongings(hero)))
    return state.get(Card, lock.card) if lock.card and any(it.card == lock.card for it in carried) else None


def check_to_open(state: State, actor: Character, lock: Lockable, way: Way) -> tuple[str, int]:
    """Its stat and how much harder it is, or a refusal. Each hero has one try in each way."""
    if not is_known_locked(state, lock):
        raise Refusal("try_it_first")
    if lock.key_only:
        raise Refusal("key_only")
    if (lock.id, way, actor.key) in progress_on_map(state).failed:
        raise Refusal("tried_already")
    return require_stat_for(state, way), lock.pick_harder if way == "pick" else lock.force_harder


class TryToOpen(DungeonAction):
    """Open the door or chest with this id: `pick` or `force` it, or by `hand`, with any key that fits."""

    type = "try_to_open"

    thing: Key
    way: Way = "hand"

    def act(self, game: Transaction, actor: Character) -> None:
        thing = at_hand(game, actor, shut_things(game), self.thing)
        if not (self._by_hand if self.way == "hand" else self._by_check)(game, actor, thing):
            return
        if isinstance(thing, Door):
            swing(game, thing.ends, is_open=True, by=actor)
            return
        if self.way == "hand":
            take_time(game, actor)
        note(game, "spent", thing.id)
        tell(game, ChestOpened(character=mention(game, actor), thing=named(thing)))
        play_fixture(game, thing, actor)

    def _by_hand(self, game: Transaction, actor: Character, lock: Lockable) -> bool:
        if not is_locked(game, lock):
            return True
        if key := key_to(game, lock):
            self._unlock(game, actor, lock, key)
        elif is_known_locked(game, lock):
            raise Refusal("locked")
        else:
            note(game, "known_locks", lock.id)
            tell(game, FoundLocked(character=mention(game, actor), thing=named(lock)))
        return key is not None

    def _by_check(self, game: Transaction, actor: Character, lock: Lockable) -> bool:
        stat, harder = check_to_open(game, actor, lock, self.way)
        take_time(game, actor)
        if success := sheets_of(game).check(game, actor, stat, "D3", harder).success:
            self._unlock(game, actor, lock, None)
        else:
            note(game, "failed", (lock.id, self.way, actor.key))
            tell(game, LockHeld(character=mention(game, actor), thing=named(lock), way=self.way))
        return success

    def _unlock(self, game: Transaction, actor: Character, lock: Lockable, key: Card | None) -> None:
        note(game, "unlocked", lock.id)
        item = key.name if key else None
        tell(game, Unlocked(character=mention(game, actor), thing=named(lock), way=self.way, item=item))
