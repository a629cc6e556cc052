"""The sections that a screen shows, asked for again only when something that they read has changed."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from app.engine.kernel.cache import Read, reading, reads_of
from app.engine.kernel.journal import Entry
from app.engine.kernel.values import Json


class Following:
    def __init__(self, names: Iterable[str], seq: int) -> None:
        self.values: Json = {}
        self._reads: dict[str, Collection[Read]] = {}
        self._stale = set(names)
        self._seq = seq

    def hear(self, entry: Entry) -> None:
        is_untouched, is_next = reads_of(entry.changes).isdisjoint, entry.seq == self._seq + 1
        self._stale.update(
            [name for name, reads in self._reads.items() if not (is_next and is_untouched(reads))]
        )
        self._seq = entry.seq

    def mark_stale(self, name: str) -> None:
        """For a value that does not come from the world."""
        if name in self._reads:
            self._stale.add(name)

    def refresh(self, value_of: Callable[[str], Any]) -> Json:
        """The values that have changed, as they were before. After a failure nothing has."""
        found = {name: reading(value_of, name) for name in self._stale}
        self._stale.clear()
        before = {}
        for name, (value, self._reads[name]) in found.items():
            if (old := self.values.get(name)) is not value:
                self.values[name] = value
                if old != value:
                    before[name] = old
        return before
