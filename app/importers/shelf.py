"""What the campaign already has, which an import is matched against."""

from collections import defaultdict
from collections.abc import Iterable

from app.engine.kernel.text import Text, spellings
from app.engine.kernel.world import World
from app.engine.model.card import Card
from app.engine.model.encounter_table import Table
from app.engine.model.monster import Monster
from app.engine.model.stat import stats_of
from app.engine.rules.library.things import model_of
from app.engine.rules.library.uses import reserved_keys
from app.importers.sources.sheet import folded


class Shelf:
    """A snapshot, so that a file can be read in another thread while the game goes on."""

    def __init__(self, world: World, synonyms: Iterable[tuple[str, str]]) -> None:
        self.world = world.copy()
        self.models = {kind: model_of(world, kind) for kind in (Card.entity, Monster.entity)}
        self.cards, self.monsters, self.tables = world.all(Card), world.all(Monster), world.all(Table)
        self.reserved_keys = reserved_keys(world)
        self.stats = list(stats_of(world))
        # Words that people use for a field, a stat or a choice, and the names that each may stand for.
        self.synonyms: dict[str, list[str]] = defaultdict(list)
        own = ((word, key) for key, stat in stats_of(world).items() for word in spellings(stat.name))
        for word, name in (*synonyms, *own):
            self.synonyms[folded(word)].append(name)


def names_of(name: Text) -> set[str]:
    return {folded(written) for written in spellings(name)}
