"""The GM's world maps: their grid, ground, fog, regions and places."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.maps import EVENTS
from app.engine.model.fog import Fog, PaintedFog
from app.engine.model.world_map import Ground, Place, WorldMap
from app.engine.rules.maps.editing import CreateMap, DeleteMap, EditMap
from app.engine.rules.maps.painting import DrawLines, EraseLines, PaintMap
from app.engine.rules.maps.places import DeletePlace, DeleteRegion, SavePlace, SaveRegion, SetRegionTable
from app.engine.rules.maps.wholeness import MAPS_ARE_WHOLE

FEATURE = Feature(
    "maps",
    checks=(MAPS_ARE_WHOLE,),
    screen="maps",
    events=EVENTS,
    entities=(WorldMap, Ground, Place, Fog, PaintedFog),
    commands=(
        CreateMap,
        EditMap,
        DeleteMap,
        PaintMap,
        DrawLines,
        EraseLines,
        SavePlace,
        DeletePlace,
        SaveRegion,
        DeleteRegion,
        SetRegionTable,
    ),
)
