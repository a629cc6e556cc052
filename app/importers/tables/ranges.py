"""The roll that leads to a row, as people type it and as spreadsheets spoil it."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple

from app.importers.sources.sheet import whole_number


class Span(NamedTuple):
    low: int
    high: int
    # "10+" runs on to the end of the die, which is not known yet.
    open: Literal["", "down", "up"] = ""
    from_date: bool = False

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


_N = r"[0-9]{1,7}"
_DASH = r"[-‐‑‒–—―−~]"
_UP = r"\+|(?:or|and|&) (?:more|higher|above|over|up|greater)|(?:и|или) (?:более|больше|выше)"
_DOWN = r"(?:or|and|&) (?:less|lower|below|under|fewer)|(?:и|или) (?:менее|меньше|ниже)"
_TO = rf"{_DASH}{{1,2}}|\.\.\.?|…|to|до"
_FORMS = {
    "one": re.compile(rf"([-−+]?{_N})(?:[.,]0{{1,2}})?"),
    "between": re.compile(rf"(?:от )?([-−+]?{_N}) ?(?:{_TO}) ?([-−+]?{_N})"),
    "up": re.compile(rf"({_N}) ?(?:{_UP})|(?:≥|>=) ?({_N})"),
    "down": re.compile(rf"([-−]?{_N}) ?(?:{_DOWN}|{_DASH})|(?:≤|<=|up to|до) ?({_N})"),
    "over": re.compile(rf"> ?({_N})"),
    "under": re.compile(rf"< ?({_N})"),
    "list": re.compile(rf"{_N}(?: ?(?:,|/|&|or|или|и) ?{_N})+"),
}
RANGE_AT_START = re.compile(
    rf"[*\[(]*(?P<range>[-−+<>≤≥]?=?{_N}(?: ?(?:{_TO}) ?[-−+]?{_N}| ?(?:{_UP}|{_DOWN})|(?:,{_N})+)?)%?[*\])]*"
    rf"(?:[.:)]\**(?![0-9])\s*|\s+|$|{_DASH}(?![0-9]))(?:(?:{_DASH}|[:=|])\s+)?",
    re.IGNORECASE,
)

_MONTHS = (
    "jan янв", "feb фев", "mar мар", "apr апр", "may май мая", "jun июн",
    "jul июл", "aug авг", "sep сен", "oct окт", "nov ноя", "dec дек",
)  # fmt: skip
_MONTH = {name: number for number, names in enumerate(_MONTHS, 1) for name in names.split()}
_DATE = re.compile(r"(\w{1,9})[-./ ]+(\w{1,9})(?:[-./, ]+([0-9]{2,4}))?(?: ?г)?(?:[ t]0?0:00(?::00)?)?")
_EPOCH = date(1899, 12, 30)
# As day numbers, the dates from 1930 to 2099.
_SERIALS = range(10_959, 73_051)


def read_range(cell: str, after: int | None = None) -> Span | None:
    """`after` is where the row above ended. It tells what a 0 or a date stands for."""
    if len(cell) > 40 or not any(map(str.isdigit, cell)):
        return None
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).strip("*_`'\"=[]().:% ")
    if "e+" in text:
        text = str(whole_number(text))
    for form, pattern in _FORMS.items():
        if found := pattern.fullmatch(text):
            numbers = re.findall(_N, text) if form == "list" else list(filter(None, found.groups()))
            if span := _span(form, numbers, after):
                return span
    return _from_date(text, after)


def _span(form: str, written: list[str], after: int | None) -> Span | None:
    numbers = [int(number.replace("−", "-")) for number in written]
    first, last = numbers[0], numbers[-1]
    # On a percentile die 00 is 100, which a spreadsheet saves as 0, and on a ten-sided one 0 is 10.
    if last == 0 and (first > 0 or (form == "one" and (len(written[-1]) > 1 or (after or 0) >= 9))):
        last = 10 ** max(len(written[-1]), len(str(first or after or 0)))
    match form:
        case "one" if last in _SERIALS and (after or 0) < 100:
            return _undated(_EPOCH + timedelta(last), after)
        case "one":
            return Span(last, last)
        case "between":
            return Span(first, last) if first <= last else None
        case "up" | "over":
            return Span(first + (form == "over"), first + (form == "over"), "up")
        case "down" | "under":
            return Span(first - (form == "under"), first - (form == "under"), "down")
    return Span(first, last) if [*numbers[:-1], last] == list(range(first, first + len(numbers))) else None


def _from_date(text: str, after: int | None) -> Span | None:
    found = _DATE.fullmatch(text)
    if not found:
        return None
    parts = [part for part in found.groups() if part]
    named = [_MONTH.get(part[:3]) for part in parts if not part.isdecimal()]
    numbers = [int(part) for part in parts if part.isdecimal()]
    with suppress(ValueError):
        match named, numbers:
            case [int(month)], [other]:
                # "Nov-20" is 11-20 whether the 20 was taken for a day or for a year.
                low, high = sorted((month, other % 100 or 100))
                return Span(low, high, from_date=True)
            case [int(month)], [day, year]:
                return _undated(date(_full(year), month, day), after)
            case [], [year, month, day] if year > 1000:
                return _undated(date(year, month, day), after)
            case [], [one, other, year]:
                # The smaller number starts the range, so the order of day and month does not matter.
                return _undated(date(_full(year), min(one, other), max(one, other)), after)
    return None


def _full(year: int) -> int:
    return year if year > 1000 else 2000 + year


def _undated(day: date, after: int | None) -> Span:
    """1-3 becomes a day and a month. 10-45 cannot, so it becomes the first of October 1945."""
    low, high = sorted((day.day, day.month))
    year = day.year % 100 or 100
    if low == 1 and high < year and (high == 1 or (after or 0) + 1 == high):
        low, high = high, year
    return Span(low, high, from_date=True)


def read_column(cells: list[str]) -> list[Span | None]:
    spans: list[Span | None] = []
    after = None
    for cell in cells:
        span = read_range(cell, after)
        spans.append(span)
        after = span.high if span else after
    return spans


def rises(spans: list[Span]) -> int:
    """How many rows begin where the one above ends, as rolls do and prices do not."""
    return sum(after.low == before.high + 1 for before, after in pairwise(spans))


def tiles(spans: list[Span]) -> bool:
    """Whether they follow one another with no gap or overlap."""
    return len(spans) > 1 and rises(spans) == len(spans) - 1


def read_weight(cell: str) -> Fraction:
    """3, 12.5%, 0,35 or 1/6. It is 0 for anything else."""
    text = unicodedata.normalize("NFKC", cell[:40]).rstrip("% ").replace(",", ".").replace("⁄", "/")
    is_number = re.fullmatch(r"[0-9]{1,6}(?:\.[0-9]+(?:[eE][-+]0?[0-5])?|/[1-9][0-9]{0,2})?|\.[0-9]+", text)
    return Fraction(text).limit_denominator(1000) if is_number else Fraction(0)
