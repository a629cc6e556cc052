"""The answers to `Sheets` that suit most systems. A system overrides those that its rules change."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State, World
from app.engine.model.character import Character
from app.engine.model.system import Word
from app.engine.rules.characters.stats import stat


class UsualSheets:
    words: Mapping[str, Word] = MappingProxyType({})

    def adjusted(self, state: State, character: Character, name: str, value: int) -> int:
        return value

    def luck(self, state: State, character: Character) -> int:
        return stat(state, character, "luck")

    def darkvision(self, state: State, character: Character) -> int:
        return stat(state, character, "darkvision")

    def has_checks(self, state: State) -> bool:
        return True

    def difficulties(self, state: State) -> Mapping[int, int]:
        return {}

    def keep_within_limits(self, game: Transaction, character: Character) -> None:
        """A system that counts what is spent, and not what is left, has nothing to lower."""

    def potion_limit(self, state: State) -> int | None:
        return None

    def at_a_glance(self, state: State, character: Character) -> Extra:
        return {}

    def benches(self, world: World, seat: Seat, crafter: Character, chosen: Sequence[str]) -> Extra:
        return {}

    def sheet_view(self, state: State, seat: Seat, character: Character) -> Extra:
        return {}
