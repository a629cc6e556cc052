"""T16–T18: from the encounter die, through the Traveller check and the GM's say, to what happens."""

from app.engine.characters.bestiary import Monster, spawn
from app.engine.characters.character import Character, is_known, travellers
from app.engine.decisions import Answer
from app.engine.dice.notation import roll
from app.engine.events import GM_ONLY
from app.engine.fights.lineup import MOST_FIGHTERS, start_fight
from app.engine.game import Game
from app.engine.maps.world_map import EncounterKind
from app.engine.seats import Seat
from app.engine.steps import Question
from app.engine.travel.odds import party_odds
from app.engine.travel.party import Party, party_spot
from app.engine.travel.tables import Row, Table
from app.engine.values import LARGEST, Json, Key
from app.engine.world import State


def roll_for_encounter(game: Game) -> bool:
    """True if the roll was not quiet, and the march must stop."""
    odds = party_odds(game)
    result, rolls = odds.roll(game.dice)
    told = [die.told() for die in rolls]
    game.emit("encounter_roll", face=rolls[-1].face, result=result, rolls=told, **odds.told(), rule="T16")
    if result != "quiet":
        game.ask(Avoid(encounter=result, table=party_spot(game).region.tables.get(result)))
    return result != "quiet"


def best_traveller(state: State) -> Character:
    return max(travellers(state), key=lambda hero: state.system.sheets.chance(state, hero, "traveller"))


class Avoid(Question):
    """T17: optional, once, after the kind is known."""

    stored_as = "avoid"
    kind = "avoid"
    options = ("avoid", "face")
    asked_of = "party"

    encounter: EncounterKind
    table: Key | None

    def stands(self, state: State) -> bool:
        return bool(travellers(state))

    def details(self, state: State, seat: Seat) -> Json:
        guide = best_traveller(state)
        return {
            "encounter": self.encounter,
            "guide": guide.key if is_known(state, seat, guide) else None,
            "chance": float(state.system.sheets.chance(state, guide, "traveller")),
        }

    def answered(self, game: Game, answer: Answer) -> None:
        if answer.option == "avoid" and game.system.sheets.check(
            game, best_traveller(game), "traveller", "T17"
        ):
            game.emit("encounter_avoided", rule="T17")
        else:
            draw_row(game, self.encounter, self.table)


def draw_row(game: Game, encounter: EncounterKind, table_key: str | None) -> None:
    """Roll on the table in private. With no table, or no row for the roll, the GM is still asked."""
    table = game.find(Table, table_key) if table_key else None
    row = None
    if table:
        rolled = roll(table.die, game.dice)
        row = table.row_for(rolled.total)
        game.emit("table_roll", audience=GM_ONLY, table=table.name, **rolled.told(), rule="T18")
    game.ask(Encounter(encounter=encounter, table=table_key, row=row))


class Encounter(Question):
    """The row is copied in, so that editing the table meanwhile does not change what the GM was shown."""

    stored_as = "encounter"
    kind = "encounter"
    options = ("accept", "reroll", "dismiss")
    asked_of = "gm"

    encounter: EncounterKind
    table: Key | None
    row: Row | None

    def stands(self, state: State) -> bool:
        return bool(travellers(state))

    def details(self, state: State, seat: Seat) -> Json:
        table = state.find(Table, self.table) if self.table else None
        return {
            "encounter": self.encounter,
            "table": table.name if table else None,
            "row": _row_view(state, self.row) if self.row else None,
        }

    def answered(self, game: Game, answer: Answer) -> None:
        if answer.option == "reroll":
            draw_row(game, self.encounter, self.table)
        elif answer.option == "accept" and self.row:
            play_row(game, self.row)
        else:
            game.emit("encounter_dismissed")


def _row_view(state: State, row: Row) -> Json:
    monsters = [(foes, state.find(Monster, foes.monster)) for foes in row.foes]
    foes = [
        {**foes.model_dump(), "name": found.name if found else None, "icon": found.icon if found else None}
        for foes, found in monsters
    ]
    return {**row.model_dump(), "foes": foes}


def play_row(game: Game, row: Row) -> None:
    game.emit("story", text=row.text, rule="T18")
    if row.food:
        rolled, party = roll(row.food, game.dice), game.get(Party)
        food = max(0, min(LARGEST, party.food + rolled.total))
        game.put(party.but(food=food))
        game.emit("food_changed", change=food - party.food, left=food, **rolled.told())
    foes: list[Character] = []
    for group in row.foes:
        if monster := game.find(Monster, group.monster):
            count = min(roll(group.count, game.dice).total, MOST_FIGHTERS // 2 - len(foes))
            foes += [spawn(game, monster, hidden=group.hidden) for _ in range(count)]
    if foes:
        start_fight(game, foes, row.distance)
