"""An edit that was made from an earlier state, merged with what has been changed since."""

from collections.abc import Callable, Iterable

from app.engine.kernel.command import Command
from app.engine.kernel.merging import Collision, Merger
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text, Translated
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Value
from app.engine.kernel.wholeness import make_whole
from app.engine.kernel.world import Draft, State


class Collided(Refusal):
    """Both changed the same parts. Sent again with `overwrite` set to `seq`, the edit keeps its side."""

    def __init__(self, collisions: Iterable[Collision], seq: int) -> None:
        super().__init__("edit_collides")
        self.seq = seq
        self.theirs: dict[str, list[Text]] = {}
        for path, value in collisions:
            self.theirs.setdefault(".".join(map(str, path)), []).extend(_in_words(value))


def _in_words(value: object) -> list[Text]:
    if isinstance(value, Value):
        value = [*value.model_dump(exclude_defaults=True).values()]
    if isinstance(value, dict | list | tuple):
        return [
            word
            for part in (value.values() if isinstance(value, dict) else value)
            for word in _in_words(part)
        ]
    return [value] if isinstance(value, Translated) else [] if value in (None, "") else [str(value)]


def rebased(tried: Transaction, command: Command, run_on: Callable[[State], Transaction]) -> Transaction:
    """`tried` ran on the present, and shows what the command touches. It runs again on those as they were."""
    world, since = tried.base, command.expect or 0
    touched = {
        change[:2] for change in tried.changes() if world.system.registry.entities[change.entity].is_edited
    }
    then, last = Draft(world), 0
    then.seq = world.seq
    for entry in tried.past.changing({kind for kind, _ in touched}, since) if touched else ():
        for kind, key, before, after in entry.changes:
            if (kind, key) in touched:
                # What was made since is known to the sender as it was made.
                then.replace(kind, key, before or after)
                last = max(last, entry.seq)
    if not then.changes():
        return tried
    mine, merger = run_on(then), Merger(may_agree=True)
    game = Transaction(world, mine.dice, mine.seat)
    game.events = mine.events
    for kind, key, before, after in mine.changes():
        game.replace(kind, key, merger.entity(before, world.lookup(kind, key), after))
    if merger.collisions and (command.overwrite or 0) < last:
        raise Collided(merger.collisions, world.seq)
    make_whole(game)
    return game
