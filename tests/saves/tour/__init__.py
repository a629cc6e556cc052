"""A campaign that uses everything once, played in each system. `contents.py` says what it has missed."""

from tests.saves.tour import (
    atmosphere,
    characters,
    dungeons,
    effects,
    fights,
    items,
    library,
    maps,
    people,
    seats,
    travel,
)

# Each leaves the party alive and at peace, with nothing pending, for the next.
CHAPTERS = (seats, characters, library, items, effects, people, maps, travel, dungeons, fights, atmosphere)


def play_chapters(table, assets):
    table.assets = assets
    for chapter in CHAPTERS:
        chapter.play(table)
    fights.stop_in_the_middle(table)
