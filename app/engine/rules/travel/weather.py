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
from app.engine.model.character import Character, travellers
from app.engine.model.effect import Condition
from app.engine.model.encounter_table import Row, Table
from app.engine.model.events.outdoors import WeatherCame, WeatherMissing
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Exploration, require_peace
from app.engine.model.outdoors import Weather, weather_here, weather_key
from app.engine.model.party import Party, party_spot
from app.engine.rules.effects.conditions import end_conditions, lay_condition
from app.engine.rules.travel.encounters import unmet_place
from app.engine.rules.travel.rows import play_outcome
from app.engine.rules.travel.table_rolls import Chain, play_row, roll_on


def weather_table(state: State) -> Table | None:
    return state.find(Table, party_spot(state).region.tables.get("weather", ""))


def weather_due(state: State) -> Table | None:
    """The table of the party's region, if it has not been rolled on today."""
    table = weather_table(state)
    return table if table and not weather_here(state) else None


def _lift(game: Transaction, weather: Weather) -> None:
    game.put(weather.but(is_lifted=True))
    for key, modifiers in weather.modifiers.items():
        if game.find(Character, key):
            end_conditions(game, key, modifiers.__contains__)


def _lay_again(game: Transaction, weather: Weather) -> None:
    game.put(weather.but(is_lifted=False))
    for hero in travellers(game):
        for modifier in weather.modifiers.get(hero.key, ()):
            lay_condition(
                game, game.get(Character, hero.key), modifier, Cause(source=modifier.name, rule="T20")
            )


def weather_to_switch(state: State) -> list[Weather]:
    """Today's with modifiers that the party has walked out of, and then any that it has come back into."""
    day, here = state.get(Party).day, weather_key(state)
    todays = (it for it in state.all(Weather) if it.modifiers and it.day == day)
    return sorted((it for it in todays if it.is_lifted == (it.key == here)), key=lambda it: it.is_lifted)


def follow_weather(game: Transaction) -> None:
    for weather in weather_to_switch(game):
        (_lay_again if weather.is_lifted else _lift)(game, weather)


def note_weather(game: Transaction, key: str, text: Text) -> None:
    """It takes the place of any that the region has had today."""
    day, earlier = game.get(Party).day, game.find(Weather, key)
    if earlier and earlier.day == day and not earlier.is_lifted:
        _lift(game, earlier)
    game.put(Weather(key=key, day=day, text=text))


def _for_the_day(state: State) -> dict[str, tuple[Condition, ...]]:
    return {
        hero.key: tuple(it for it in hero.conditions if it.rounds is None and not it.until_ended)
        for hero in travellers(state)
    }


class PlayWeather(Step):
    """The row is played as an encounter's is, but nobody is asked first."""

    stored_as = "weather_row"

    weather: str
    region: Title
    table: Key
    row: Row

    def run(self, game: Transaction) -> None:
        note_weather(game, self.weather, "")
        before = _for_the_day(game)
        play_row(game, self.row, Chain(encounter="fixed", tables=(self.table,)), self.announce)
        modifiers = {
            key: laid
            for key, now in _for_the_day(game).items()
            if (laid := tuple(it for it in now if it not in before.get(key, ())))
        }
        game.put(game.get(Weather, self.weather).but(modifiers=modifiers))
        # The GM may have moved the party during a pause.
        follow_weather(game)

    def announce(self, game: Transaction, text: Text) -> None:
        note_weather(game, self.weather, text)
        game.emit(WeatherCame(region=self.region, text=text, secret=self.row.secret, rule="T20"))


def _take_row(game: Transaction, table: Table, row: Row, *after: Step) -> bool:
    step = PlayWeather(
        weather=weather_key(game), region=party_spot(game).region.name, table=table.key, row=row
    )
    if row.is_only_text:
        play_outcome(game, row, step.announce)
    elif unmet_place(game) and any(it.foes for it in row.outcomes):
        # A fight that began first would keep the place's own off its battle map.
        game.then(*after, step)
    else:
        game.then(step, *after)
    return not row.is_only_text


def roll_weather(game: Transaction, table: Table, *after: Step) -> bool:
    """Returns whether the row does more than tell. If so, it is queued with the steps `after`."""
    total = roll_on(game, table, "T20")
    if rows := table.rows_for(total):
        return _take_row(game, table, rows[0], *after)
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
            _take_row(game, table, table.rows[self.row])
        else:
            raise Refusal("no_row", field="row")
