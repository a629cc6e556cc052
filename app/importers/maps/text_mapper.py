"""Text Mapper's source: a line to a hex (`0302 grass village "Reedby"`) or to a path (`0102-0302 trail`)."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from app.engine.geometry.cells import Cell
from app.importers.maps.hex_words import is_known

_LONGEST_LINE = 20_000
# `XXYY`, or `XXX.YYY` on a large map. Either may end with a level.
_POINT = r"(-?\d\d)(-?\d\d)(\d\d)?|(-?\d{2,4})\.(-?\d{2,4})(?:\.(\d\d))?"
_ONE_POINT = re.compile(rf"(?:{_POINT})(?:-|$)")
_PLACED = re.compile(r"([-\d.]{4,})(?:\s+(.*))?")
_LABEL = re.compile(r'(?:\b([a-z]{1,20})=)?["“]([^"“”]*)["”]\s*\d*%?(?:\s*[a-z]{1,20}\([^()]*\))*')
# These say how the map is drawn.
_DIRECTIVE = re.compile(r"include\s+\S+$|option\s+[a-z][\w-]{3}|\S+\s+(?:path\s+)?attributes\s+[\w-]+=")
_IGNORED = re.compile(r"[#<]|(?:text|glow|label|license|other|url|use)\s|\S+\s+(?:lib|xml|path)\s")
# The block that Obsidian's plugin draws.
_BLOCK = re.compile(r"^```+ ?text-mapper[ \t]*$", re.MULTILINE)


class Entry(NamedTuple):
    """A hex if it has one point, and otherwise a path."""

    points: list[Cell]
    level: int
    words: list[str]
    labels: list[str]


@dataclass
class Source:
    hexes: list[Entry] = field(default_factory=list)
    paths: list[Entry] = field(default_factory=list)
    directives: list[list[str]] = field(default_factory=list)
    # The numbers of the lines that are none of these.
    unread: list[int] = field(default_factory=list)
    # Whether the map is a block in a note.
    is_in_a_note: bool = False

    def has_option(self, name: str) -> bool:
        return ["option", name] in self.directives


def read_source(text: str) -> Source | None:
    """None if it is not a map. A table on a d10000 and a list of years have lines that begin the same way."""
    source, first = Source(), 1
    if block := _BLOCK.search(text):
        before, (inside, _, after) = text[: block.start()], text[block.end() :].partition("\n```")
        text, first = inside, 1 + before.count("\n")
        source.is_in_a_note = bool(before.strip() or after.strip("`\n "))
    for number, line in enumerate(map(str.strip, text.split("\n")), first):
        if entry := _entry(line):
            (source.hexes if len(entry.points) == 1 else source.paths).append(entry)
        elif _DIRECTIVE.match(line):
            source.directives.append(line.split()[:2])
        elif line.strip("`") and not _IGNORED.match(line):
            source.unread.append(number)
    words = [word for entry in source.hexes for word in entry.words]
    is_declared = bool(block) or len(source.directives) > len(source.unread) / 4
    is_of_land = 2 * sum(map(is_known, words)) > len(words) and len(source.hexes) > 2 * len(source.unread)
    return source if source.hexes and (is_declared or is_of_land) else None


def _entry(line: str) -> Entry | None:
    if len(line) > _LONGEST_LINE or not (placed := _PLACED.fullmatch(line)):
        return None
    points, level, at = [], 0, 0
    while at < len(placed[1]):
        if not (point := _ONE_POINT.match(placed[1], at)):
            return None
        x, y, *levels = (int(number) for number in point.groups() if number)
        points.append((x, y))
        level, at = max([level, *levels]), point.end()
    rest = placed[2] or ""
    # The name comes first. Obsidian's plugin writes a link as `page|label`.
    labelled = sorted(_LABEL.findall(rest), key=lambda found: {"name": 0, "": 1}.get(found[0], 2))
    labels = [label for _, written in labelled if (label := written.rpartition("|")[2].strip())]
    return Entry(points, level, _LABEL.sub(" ", rest).lower().split(), labels)
