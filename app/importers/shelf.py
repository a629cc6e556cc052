"""What the campaign already has, which an import is matched against."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from app.engine.catalogue import catalogue
from app.engine.characters.bestiary import Monster
from app.engine.items.cards import Card
from app.engine.travel.tables import Table
from app.engine.values import Text
from app.engine.world import Entity, State
from app.importers.sources.sheet import folded


@dataclass(frozen=True)
class Shelf:
    """A snapshot, so that a file can be read in another thread while the game goes on."""

    # The system's own classes for `card` and `monster`.
    models: Mapping[str, type[Entity]]
    cards: Sequence[Card] = ()
    monsters: Sequence[Monster] = ()
    tables: Sequence[Table] = ()
    stats: Sequence[str] = ()
    # Folded words that people use for a field, a stat or a choice, and the names that each may stand for.
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)


def shelf_of(state: State, synonyms: Iterable[tuple[str, str]]) -> Shelf:
    entities = catalogue(state.system).entities
    models = {kind: entities[kind] for kind in (Card.entity, Monster.entity)}
    stats = list(state.system.sheets.stats(state))
    meanings = defaultdict(list)
    for word, name in synonyms:
        meanings[folded(word)].append(name)
    return Shelf(models, state.all(Card), state.all(Monster), state.all(Table), stats, meanings)


def names_of(name: Text) -> set[str]:
    return {folded(written) for written in ([name] if isinstance(name, str) else name.values())}
