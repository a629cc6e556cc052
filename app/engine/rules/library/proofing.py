"""A table before it is played: each row's odds, what is wrong with it, who uses it, and a roll on trial."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise, product
from typing import NotRequired, get_args

from typing_extensions import TypedDict

from app.engine.dice.inline import ToldDice
from app.engine.dice.notation import roll, span
from app.engine.dice.odds import odds
from app.engine.dice.parser import parse
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import why_not
from app.engine.kernel.text import Text
from app.engine.kernel.values import LARGEST
from app.engine.kernel.world import State
from app.engine.model.encounter_table import Row, Table
from app.engine.model.world_map import TableUse, maps_in_use
from app.engine.rules.characters.scope import Scope
from app.engine.rules.library.uses import Use
from app.engine.rules.travel.row_details import RowView, dead_links, row_view


class TableWarning(TypedDict):
    """About the totals from `low` to `high`. A dead link has the `key` and `name` of what is gone."""

    code: str
    low: int
    high: int
    key: NotRequired[str]
    name: NotRequired[Text]


class RowChance(TypedDict):
    exact: str
    chance: float


class RegionSlot(Use):
    where: dict[str, str]
    table: dict[str, Text] | None


class Draw(TypedDict):
    table: Text
    total: int
    row: RowView | None


def _links(rows: Iterable[Row]) -> set[str]:
    return {outcome.table for row in rows for outcome in row.outcomes if outcome.table}


def _leads_back(state: State, table: Table, row: Row) -> bool:
    seen: set[str] = set()
    ahead = _links([row])
    while ahead and table.key not in ahead:
        seen |= ahead
        ahead = _links(each for key in ahead if (it := state.find(Table, key)) for each in it.rows) - seen
    return table.key in ahead


def _totals(die: str, party: Scope) -> Sequence[int]:
    """The totals that a die can give, rising. For one too large to count, every number in its span."""
    least, most = span(die, party)
    return list(odds(die, party) or ()) or range(max(least, -LARGEST), min(most, LARGEST) + 1)


def next_total(state: State, die: str, after: int) -> int:
    """Where a new row starts: on a d66, 21 follows 16. The die may be half typed."""
    totals = () if why_not(lambda: parse(die)) else _totals(die, Scope(state))
    place = bisect_left(totals, after + 1)
    return totals[place] if place < len(totals) else after + 1


def _can_fall(totals: Sequence[int], low: int, high: int) -> bool:
    return bisect_left(totals, low) < bisect_left(totals, high + 1)


def _coverage(table: Table, totals: Sequence[int], party: Scope) -> Iterator[TableWarning]:
    """Stretch by stretch between the rows' edges, since a die may have millions of totals."""
    least, most = span(table.die, party)
    steps = Counter({least: 0, most + 1: 0})
    for row in table.rows:
        if row.low <= row.high:
            steps.update({row.low: 1, row.high + 1: -1})
    rows = 0
    for low, end in pairwise(sorted(steps)):
        rows += steps[low]
        if rows != 1 and _can_fall(totals, low, end - 1):
            first, last = totals[bisect_left(totals, low)], totals[bisect_left(totals, end) - 1]
            yield {"code": "overlap" if rows else "gap", "low": first, "high": last}


def warnings(state: State, table: Table) -> list[TableWarning]:
    totals = _totals(table.die, Scope(state))
    found = list(_coverage(table, totals, Scope(state)))
    for row in table.rows:
        if not _can_fall(totals, row.low, row.high):
            found.append({"code": "never", "low": row.low, "high": row.high})
        if _leads_back(state, table, row):
            found.append({"code": "loop", "low": row.low, "high": row.high})
        found += (
            {
                "code": f"dead_{it['kind']}",
                "key": it["key"],
                "name": it["name"],
                "low": row.low,
                "high": row.high,
            }
            for it in dead_links(state, row)
        )
    return found


def row_chances(state: State, table: Table) -> list[RowChance | None]:
    """None for a die with too many outcomes to count."""
    if (each := odds(table.die, Scope(state))) is None:
        return [None for _ in table.rows]
    totals, below = list(each), [Fraction(), *accumulate(each.values())]
    chances = (
        max(below[bisect_left(totals, row.high + 1)] - below[bisect_left(totals, row.low)], Fraction())
        for row in table.rows
    )
    return [{"exact": str(chance), "chance": float(chance)} for chance in chances]


def region_tables(state: State) -> list[RegionSlot]:
    """What each region can have a table for, and the table that it has now, if any."""
    found: list[RegionSlot] = []
    for world_map in maps_in_use(state):
        for region, kind in product(world_map.regions, get_args(TableUse)):
            table = state.find(Table, region.tables.get(kind, ""))
            where = {"map": world_map.key, "region": region.mark, "encounter": kind}
            now = {"key": table.key, "name": table.name} if table else None
            found.append({"as": kind, "name": region.name, "where": where, "table": now})
    return found


def trial(state: State, table: Table, dice: Dice) -> list[Draw]:
    """A roll on the table and on each that it leads to. It changes nothing, and rolls no checks."""
    draws: list[Draw] = []
    rolled_on: set[str] = set()
    current: Table | None = table
    while current and current.key not in rolled_on:
        rolled_on.add(current.key)
        total = roll(current.die, dice, Scope(state)).total
        row = next(iter(current.rows_for(total)), None)
        draws.append(
            {"table": current.name, "total": total, "row": _rolled(state, row, dice) if row else None}
        )
        current = state.find(Table, row.table) if row and row.table else None
    return draws


def _rolled(state: State, row: Row, dice: Dice) -> RowView:
    told = ToldDice(row.text, lambda formula: roll(formula, dice, Scope(state)))
    foes = tuple(group.but(count=str(max(0, told.roll(group.count).total))) for group in row.foes)
    return row_view(state, row.but(text=told.text, foes=foes))
