"""What each column of a table holds."""

from dataclasses import replace
from itertools import pairwise

from app.importers.grid import Grid, Roles, carried_down, having
from app.importers.guessing.cutting import number_column
from app.importers.headings import (
    gives_away,
    heads_a_count,
    is_for_players,
    is_plainly_public,
    meaning_of,
    names_a_setting,
    tells_what_follows,
)
from app.importers.sources.sheet import Line
from app.importers.tables.ranges import read_column, read_range, read_weight, tiles


def guess_roles(grid: Grid) -> Roles:
    used = [column for column in range(grid.width) if grid.filled(column)]
    roles = _numbers(grid, used)
    words = [column for column in used if column not in roles]
    roles |= dict.fromkeys(_splitting(grid, words, roles), "split")
    words = [column for column in words if column not in roles]
    # Tables side by side each have the words to their right.
    starts = [column for column in having(roles, "roll") if words and column > words[0] > min(roles)]
    for start, end in pairwise([0, *starts, grid.width]):
        roles |= _words(grid, [column for column in words if start <= column < end])
    return {column: roles.get(column, "ignore") for column in range(grid.width)}


def _numbers(grid: Grid, used: list[int]) -> Roles:
    numeric = (
        it for it in used if all(read_weight(cell) or read_range(cell) for cell in grid.filled(it)[:50])
    )
    if len(settings := [column for column in numeric if names_a_setting(grid.heading(column))]) > 1:
        return dict.fromkeys(settings, "each")
    found = number_column(replace(grid.sheet, lines=[Line(0, grid.headings), *grid.body]))
    if found is None or found[0] not in used:
        return {}
    first, holds = found
    if holds == "weight":
        return {first: holds}
    pairs = zip(grid.column(first), grid.column(first + 1), strict=True)
    ends = [(int(low), int(high)) for low, high in pairs if _are_plain(low, high)]
    follow = len(ends) > 2 and all(high + 1 == low for (_, high), (low, _) in pairwise(ends))
    if follow or (ends and meaning_of(grid.heading(first + 1)) == "high"):
        return {first: "roll", first + 1: "to"}
    rolls = [it for it in used if it == first or (not grid.sheet.typed and _holds_rolls(grid, it, first))]
    is_together = used.index(rolls[-1]) - used.index(rolls[0]) == len(rolls) - 1 > 0
    # The rolls of a second die begin again for each roll of the first.
    lows = [span.low for span in read_column(grid.filled(rolls[-1])) if span]
    is_nested = lows.count(min(lows, default=0)) > 1
    return dict.fromkeys(rolls, "each" if is_together and not is_nested else "roll")


def _are_plain(*cells: str) -> bool:
    return all(cell.isdecimal() and len(cell) < 7 for cell in cells)


def _holds_rolls(grid: Grid, column: int, first: int) -> bool:
    cells, meaning = grid.filled(column)[:100], meaning_of(grid.heading(column))
    spans = [span for span in read_column(cells) if span]
    if len(spans) * 3 < len(cells) * 2 or meaning in ("count", "text", "scale"):
        return False
    repeats = grid.heading(column) == grid.heading(first) and any(grid.column(column + 1))
    return meaning == "roll" or (tiles(spans) and (repeats or any(it.low != it.high for it in spans)))


def _splitting(grid: Grid, words: list[int], numbers: Roles) -> list[int]:
    """The columns that tell tables apart, each alone or else two together, as Region and Season do."""
    alone = [column for column in words[:-1][:3] + words[1:][-1:] if _splits(grid, [column], numbers)]
    return alone or (words[:2] if words[2:] and _splits(grid, words[:2], numbers) else [])


def _splits(grid: Grid, columns: list[int], numbers: Roles) -> bool:
    """Whether the rolls begin again with each value, or the weights add up, or it is headed as a region."""
    values = [*zip(*(carried_down(grid.column(column)) for column in columns), strict=True)]
    count, headings = len({*filter(any, values)}), [*map(grid.heading, columns)]
    if not 1 < count <= len(values) * 2 / 3 or "" in values[1] or any(map(gives_away, headings)):
        return False
    if rolls := having(numbers, "roll"):
        spans = read_column(grid.column(rolls[0]))
        pairs = [(value, span.low) for value, span in zip(values, spans, strict=True) if span]
        return len({low for _, low in pairs}) < len({*pairs}) == len(pairs)
    total = sum(read_weight(cell) for it in having(numbers, "weight") for cell in grid.column(it))
    return all(meaning_of(it) == "setting" for it in headings) or total in (count, 100 * count)


def _words(grid: Grid, columns: list[int]) -> Roles:
    """Those that are plainly public are read out. With none, the likeliest one that is not the GM's is."""
    roles = {it: "count" if heads_a_count(grid.heading(it)) else "secret" for it in columns}
    unmarked = _not_the_gms(grid, having(roles, "secret"))
    plain = [it for it in unmarked if is_plainly_public(grid.heading(it))]
    leading = [it for it in unmarked if it < min(plain, default=grid.width)]
    if sum(names_a_setting(grid.heading(it)) for it in leading) * 2 >= len(leading) > 1:
        return roles | dict.fromkeys(leading, "each")
    public = [it for it in plain if it == plain[0] or _adds_to(grid.heading(plain[0]), grid.heading(it))]
    public = public or sorted(unmarked, key=lambda it: meaning_of(grid.heading(it)) != "text")[:1]
    for before, column in pairwise(columns):
        if grid.sheet.spills and before in public and _is_spilt(grid, before, column):
            public.append(column)
    return roles | dict.fromkeys(public, "text")


def _adds_to(first: str, heading: str) -> bool:
    """After "What the players see", a Monster is what they do not."""
    return is_for_players(heading) or not (is_for_players(first) or tells_what_follows(heading))


def _not_the_gms(grid: Grid, columns: list[int]) -> list[int]:
    """A line above the header may group its columns. Then only one group is the players'."""
    upper = next((line for line in grid.above[-2:-1] if len(line.cells) > 1), Line(0, ()))
    groups = carried_down([*map(upper.cell, range(grid.width))])
    unmarked = [it for it in columns if not gives_away(f"{grid.heading(it)} {groups[it]}")]
    theirs = [groups[it] for it in unmarked if is_for_players(groups[it])]
    theirs += [groups[it] for it in unmarked if is_plainly_public(grid.heading(it))]
    return [it for it in unmarked if not theirs or groups[it] == theirs[0]]


def _is_spilt(grid: Grid, before: int, column: int) -> bool:
    """Commas that were not quoted spill the rest of a text into columns that most rows lack."""
    is_ragged = column >= len(grid.headings) > 0 or len(grid.filled(column)) < len(grid.filled(before))
    return is_ragged and not grid.heading(column)
