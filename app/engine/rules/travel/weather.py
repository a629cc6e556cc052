"""T20: a region's weather is rolled once a day, when the party is there to see it.

Nothing is rolled ahead, so there is no future weather for a view or a preview to give away.
"""

from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Step
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text, Title
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import State
from app.engine.model.encounter_table import Row, Table
from app.engine.model.events.outdoors import WeatherCame, WeatherMissing
from app.engine.model.fight import Exploration
from app.engine.model.outdoors import Weather, weather_here, weather_key
from app.engine.model.party import Party, party_spot
from app.engine.rules.items.holders import require_peace
from app.engine.rules.travel.drawing import Chain, play_row, roll_on
from app.engine.rules.travel.rows import befall


def weather_table(state: State) -> Table | None:
    return state.find(Table, party_spot(state).region.tables.get("weather", ""))


def weather_due(state: State) -> Table | None:
    """The table of the party's region, if it has not been rolled on today."""
    table = weather_table(state)
    return table if table and not weather_here(state) else None


def note_weather(game: Transaction, key: str, text: Text) -> None:
    game.put(Weather(key=key, day=game.get(Party).day, text=text))


class SetIn(Step):
    """The row is played as an encounter's is, but nobody is asked first."""

    stored_as = "weather_row"

    weather: str
    region: Title
    table: Key
    row: Row

    def run(self, game: Transaction) -> None:
        play_row(game, self.row, Chain(encounter="fixed", tables=(self.table,)), self.announce)

    def announce(self, game: Transaction, text: Text) -> None:
        note_weather(game, self.weather, text)
        game.emit(WeatherCame(region=self.region, text=text, secret=self.row.secret, rule="T20"))


def _set_in(game: Transaction, table: Table, row: Row) -> bool:
    step = SetIn(weather=weather_key(game), region=party_spot(game).region.name, table=table.key, row=row)
    if row.is_only_text:
        befall(game, row, step.announce)
    else:
        game.then(step)
    return not row.is_only_text


def roll_weather(game: Transaction, table: Table) -> bool:
    """Returns whether the row does more than tell. If so, it is played after the action's own work."""
    total = roll_on(game, table, "T20")
    if rows := table.rows_for(total):
        return _set_in(game, table, rows[0])
    note_weather(game, weather_key(game), "")
    game.emit(WeatherMissing(table=table.name, total=total), GM_ONLY)
    return False


class Dawn(Step):
    """A party on a battle map may be underground, so its weather waits for the next march."""

    stored_as = "dawn"

    def run(self, game: Transaction) -> None:
        if not game.find(Exploration) and (table := weather_due(game)):
            roll_weather(game, table)


class SetWeather(Action):
    """Roll today's weather in the party's region anew, or take this `row` of its table, counted from 0."""

    type = "set_weather"
    scope = "party"

    row: Count | None = None

    def run(self, game: Transaction) -> None:
        require_peace(game)
        table = weather_table(game)
        if table is None:
            raise Refusal("no_weather_table")
        if self.row is None:
            roll_weather(game, table)
        elif self.row < len(table.rows):
            _set_in(game, table, table.rows[self.row])
        else:
            raise Refusal("no_row", field="row")
