"""T18: which table a region rolls on."""

from app.engine.command import Command
from app.engine.game import Game
from app.engine.maps.world_map import EncounterKind, WorldMap
from app.engine.refusal import Invalid
from app.engine.travel.tables import Table
from app.engine.values import Key


class SetRegionTable(Command):
    """Give a map's region, named by its mark, its table for one kind of encounter."""

    type = "set_region_table"

    map: Key
    region: Key
    encounter: EncounterKind
    table: Key

    def run(self, game: Game) -> None:
        world_map, table = game.get(WorldMap, self.map), game.get(Table, self.table)
        if all(region.mark != self.region for region in world_map.regions):
            raise Invalid("no_region_marked", field="region", mark=self.region)
        regions = (
            region.but(tables={**region.tables, self.encounter: table.key})
            if region.mark == self.region
            else region
            for region in world_map.regions
        )
        game.put(world_map.but(regions=tuple(regions)))
