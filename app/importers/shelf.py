"""What the campaign already has, which an import is matched against."""

from collections import defaultdict
from collections.abc import Iterable

from app.engine.characters.bestiary import Monster
from app.engine.items.cards import Card
from app.engine.library.things import model_of
from app.engine.library.uses import spent_keys
from app.engine.naming import spellings
from app.engine.travel.tables import Table
from app.engine.values import Text
from app.engine.world import World
from app.importers.sources.sheet import folded


class Shelf:
    """A snapshot, so that a file can be read in another thread while the game goes on."""

    def __init__(self, world: World, synonyms: Iterable[tuple[str, str]]) -> None:
        self.world = world.copy()
        self.models = {kind: model_of(world, kind) for kind in (Card.entity, Monster.entity)}
        self.cards, self.monsters, self.tables = world.all(Card), world.all(Monster), world.all(Table)
        self.spent_keys = spent_keys(world)
        self.stats = list(world.system.sheets.stats(world))
        # Words that people use for a field, a stat or a choice, and the names that each may stand for.
        self.synonyms: dict[str, list[str]] = defaultdict(list)
        for word, name in synonyms:
            self.synonyms[folded(word)].append(name)


def names_of(name: Text) -> set[str]:
    return {folded(written) for written in spellings(name)}
