"""T18: encounter tables."""

from typing import Annotated, Literal

from pydantic import Field

from app.engine.dice.notation import Formula
from app.engine.kernel.merging import Merge
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key, Number, Value
from app.engine.kernel.world import Entity
from app.engine.model.card import Find
from app.engine.model.effect import Effects, Harder

Distance = Annotated[int, Field(strict=True, ge=0, le=60)]


class Foes(Value):
    monster: Key
    count: Formula = "1"
    hidden: bool = False


class Outcome(Value):
    """What happens, in the order of these fields. With nothing but its text it is only a story."""

    # Read out to the table.
    text: Text = ""
    # Each is given, or taken if it comes out below 0. Money is in copper.
    food: Formula | None = None
    money: Formula | None = None
    items: tuple[Find, ...] = ()
    effects: Effects = ()
    # Whom the effects fall on. Those of a check's outcome fall on whoever rolled it.
    strikes: Literal["everyone", "one"] = "everyone"
    vendor: Key | None = None
    foes: tuple[Foes, ...] = ()
    distance: Distance = 4
    # Where the foes are fought. With no foes, the party explores it.
    battle_map: Key | None = None
    # Another table, which is rolled on next.
    table: Key | None = None


class RowCheck(Value):
    skill: Key
    # How much more than an ordinary check it needs. Below 0 it is easier.
    harder: Harder = 0
    # With `everyone`, each bears the effects of their own roll, and the party passes if half of it does.
    who: Literal["best", "everyone"] = "best"
    success: Outcome = Outcome()
    failure: Outcome = Outcome()


class Row(Outcome):
    low: Number
    high: Number
    # Stays with the GM.
    secret: Text = ""
    # Rolled after the row's own gifts and effects, and before any fight.
    check: RowCheck | None = None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """Its own, and those of its check."""
        return (self, self.check.success, self.check.failure) if self.check else (self,)

    @property
    def is_only_text(self) -> bool:
        gives = (self.food, self.money, self.items, self.effects, self.vendor)
        return not any((*gives, self.foes, self.battle_map, self.table, self.check))


class Table(Entity):
    entity = "table"
    is_edited = True
    name: Title
    die: Formula = "1d12"
    rows: Annotated[tuple[Row, ...], Merge.LIST] = ()

    def rows_for(self, total: int) -> list[Row]:
        """The rows that cover this total. In a table with no gap and no overlap there is one."""
        return [row for row in self.rows if row.low <= total <= row.high]


class CheckTally(Entity):
    """How a row's check is going. It lasts only until the last hero has rolled."""

    entity = "tally"
    is_sequential = True
    passed: tuple[Key, ...] = ()
    failed: tuple[Key, ...] = ()
