"""Events of the land: weather, hidden places, searching and foraging."""

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.events.parts import CharacterEvent


class WeatherCame(Event):
    type = "weather"
    reveals = True

    region: AnyText
    text: AnyText
    secret: AnyText
    rule: str

    def secrets(self) -> tuple[str, ...]:
        return ("secret",)


class WeatherMissing(Event):
    type = "weather_missing"

    table: AnyText
    total: int


class CellSearched(CharacterEvent):
    type = "cell_searched"
    reveals = True

    rule: str


class PlaceFound(Event):
    type = "place_found"
    reveals = True

    place: AnyText
    rule: str


class PlaceOverlooked(Event):
    type = "place_overlooked"

    place: AnyText


class PlaceHidden(Event):
    type = "place_hidden"

    place: AnyText


class Foraged(Event):
    type = "foraged"

    rule: str


EVENTS = (WeatherCame, WeatherMissing, CellSearched, PlaceFound, PlaceOverlooked, PlaceHidden, Foraged)
