"""Noting what a piece of work reads of the world, so that its result can be kept until that changes."""

from contextvars import ContextVar

# A kind of entity and a key. With None for the key, the whole kind.
Read = tuple[str, str | None]

# Where the work in hand collects them, if it does.
reads: ContextVar[set[Read] | None] = ContextVar("reads", default=None)


def note(entity: str, key: str | None = None) -> None:
    if (noted := reads.get()) is not None:
        noted.add((entity, key))


class Revisions(dict[str, int]):
    """How often each kind has changed. A cache that asks, in place of reading a kind, still depends on it."""

    def __getitem__(self, entity: str) -> int:
        note(entity)
        return self.get(entity, 0)
