"""Taking in a rule pack."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import product
from typing import Annotated, Any, get_args

from pydantic import Field

from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json, Key
from app.engine.kernel.world import Entity, State
from app.engine.model.character import everyone
from app.engine.model.encounter_table import Table
from app.engine.model.events.campaign import RulesImported
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.model.world_map import TableUse, maps_in_use
from app.engine.rules.campaign.settings import put_rule
from app.engine.rules.characters.health import follow_correction
from app.engine.rules.library.commands import SaveToLibrary, Written
from app.engine.rules.maps.places import SetRegionTable

MOST_IN_A_PACK = 10_000


class ImportRules(SaveToLibrary):
    """Set these `rules`, and replace whole each of the `things` by its key, all as one step."""

    type = "import_rules"

    things: Annotated[tuple[Written, ...], Field(max_length=MOST_IN_A_PACK)] = ()
    rules: dict[Key, Any] = Field(default_factory=dict, max_length=200)

    def as_sent(self) -> Json:
        """The entry's changes hold all of it already, and it may be large."""
        return {
            "type": self.type,
            **self.model_dump(mode="json", exclude_unset=True, exclude={"things", "rules"}),
        }

    def screen(self, game: Transaction) -> str:
        return "rules"

    def fields_for(self, old: Entity | None, written: Written) -> Json:
        """A pack holds no pictures, so a monster keeps its own."""
        return {"portrait": old.portrait, **written.fields} if isinstance(old, Monster) else written.fields

    def as_new(self, state: State, stat: Stat) -> Stat:
        """A pack says what its budgets are."""
        return stat

    def run(self, game: Transaction) -> None:
        with self._naming_the_key():
            written = self.write(game)
        for name, value in self.rules.items():
            with _refused_at(name):
                put_rule(game, name, value)
        with self._naming_the_key():
            saved = self.check(game, written)
        for character in everyone(game):
            follow_correction(game, character.key)
        _give_tables_to_regions(game, {thing.key for thing in saved if isinstance(thing, Table)})
        game.emit(RulesImported(things=len(saved), rules=len(self.rules)))

    @contextmanager
    def _naming_the_key(self) -> Iterator[None]:
        """Name a refused field as the file does: `card.sword.damage` for `things.3.fields.damage`."""
        try:
            yield
        except Refusal as refusal:
            _, place, *path = (refusal.field or "").split(".")
            written = self.things[int(place)]
            with _refused_at(".".join(filter(None, [written.kind, written.key, *path[1:]]))):
                raise


@contextmanager
def _refused_at(key: str) -> Iterator[None]:
    try:
        yield
    except Refusal as cause:
        raise Invalid("bad_pack", field=key, key=key, cause=cause) from None


def _give_tables_to_regions(game: Transaction, tables: Collection[str]) -> None:
    """A region with no table of some kind gets the pack's for its part of the map, such as `upper_deadly`."""
    for world_map in maps_in_use(game):
        for region, kind in product(world_map.regions, get_args(TableUse)):
            if kind not in region.tables and (key := f"{region.interval}_{kind}") in tables:
                SetRegionTable(map=world_map.key, region=region.mark, encounter=kind, table=key).run(game)
