"""What belongs to one day on the world map: its weather, and the foraging and searching done."""

from pydantic import Field

from app.engine.geometry.cells import Cell
from app.engine.kernel.text import AnyText
from app.engine.kernel.values import Key, Positive
from app.engine.kernel.world import Entity, State
from app.engine.model.effect import Condition
from app.engine.model.party import Party, party_spot
from app.engine.model.world_map import region_key


class Weather(Entity):
    """The last that was rolled in one region. Its key is the map's and the region's mark, as in `world/u`."""

    entity = "weather"
    day: Positive
    text: AnyText = ""
    # The modifiers that its row laid on each hero for the day. They are lifted while the party is elsewhere.
    modifiers: dict[Key, tuple[Condition, ...]] = Field(default_factory=dict)
    is_lifted: bool = False


class Legwork(Entity):
    entity = "legwork"
    day: Positive
    has_foraged: bool = False
    # Cells, each with its map.
    searched: tuple[tuple[Key, Cell], ...] = ()


def weather_key(state: State) -> str:
    return region_key(state.get(Party).map, party_spot(state).region.mark)


def weather_here(state: State) -> Weather | None:
    """Today's, in the party's region."""
    weather = state.find(Weather, weather_key(state))
    return weather if weather and weather.day == state.get(Party).day else None


def todays_legwork(state: State) -> Legwork:
    legwork, day = state.find(Legwork), state.get(Party).day
    return legwork if legwork and legwork.day == day else Legwork(day=day)
