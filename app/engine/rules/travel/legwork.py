"""T21, T22: what the party can do on its cell once a day, at the word of any player."""

from app.engine.kernel.command import Action
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, able_travellers, require_able_travellers
from app.engine.model.dungeon import DungeonRules
from app.engine.model.encounter_table import Outcome, Row, RowCheck, Table
from app.engine.model.events.outdoors import CellSearched, Foraged, PlaceOverlooked
from app.engine.model.fight import Exploration, require_peace
from app.engine.model.outdoors import todays_legwork
from app.engine.model.party import Party, TravelRules, party_spot
from app.engine.model.system import rollable
from app.engine.rules.characters.secret_checks import check_in_secret
from app.engine.rules.travel.finding import come_upon, unfound_here
from app.engine.rules.travel.rows import best_at
from app.engine.rules.travel.table_rolls import Chain, draw_row, play_row
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.rules.visibility.telling import mention, tell

FORAGING_SKILL = "traveller"


def _require_outdoors(state: State, seat: Seat) -> None:
    require_peace(state)
    if state.find(Exploration):
        raise Refusal("not_on_the_world_map")
    require_able_travellers(as_known_to(state, seat))


def require_may_search(state: State, seat: Seat) -> None:
    _require_outdoors(state, seat)
    party = state.get(Party)
    if (party.map, party.cell) in todays_legwork(state).searched:
        raise Refusal("searched_today")


def searcher(state: State, seat: Seat) -> Character:
    known, stat = as_known_to(state, seat), state.get(DungeonRules).search_with
    return best_at(known, stat) if stat in rollable(state) else able_travellers(known)[0]


class SearchCell(Action):
    """Search the party's cell for hidden places, by a check that only the GM sees. Once a day for a cell."""

    type = "search_cell"
    scope = "party"
    players_may = True

    def run(self, game: Transaction) -> None:
        require_may_search(game, game.seat)
        party, legwork, hero = game.get(Party), todays_legwork(game), searcher(game, game.seat)
        game.put(legwork.but(searched=(*legwork.searched, (party.map, party.cell))))
        tell(game, CellSearched(character=mention(game, hero), rule="T21"))
        passes = check_in_secret(game, hero, game.get(DungeonRules).search_with, "T21")
        for place in unfound_here(game):
            if place.search_only and not passes(place.find_harder):
                game.emit(PlaceOverlooked(place=place.name), GM_ONLY)
            else:
                come_upon(game, place)


def forage_table(state: State) -> Table | None:
    return state.find(Table, party_spot(state).region.tables.get("forage", ""))


def require_may_forage(state: State, seat: Seat) -> None:
    _require_outdoors(state, seat)
    if not (forage_table(state) or state.get(TravelRules).forage_food):
        raise Refusal("nothing_to_forage")
    if todays_legwork(state).has_foraged:
        raise Refusal("foraged_today")


def _usual_forage(state: State) -> Row:
    food = str(state.get(TravelRules).forage_food)
    if FORAGING_SKILL not in rollable(state):
        return Row(low=1, high=1, food=food)
    return Row(low=1, high=1, check=RowCheck(skill=FORAGING_SKILL, success=Outcome(food=food)))


class Forage(Action):
    """Look for food, once a day: on the region's `forage` table, or else by a Traveller check."""

    type = "forage"
    scope = "party"
    players_may = True

    def run(self, game: Transaction) -> None:
        require_may_forage(game, game.seat)
        game.put(todays_legwork(game).but(has_foraged=True))
        game.emit(Foraged(rule="T22"))
        game.put_players_dice_aside()
        if table := forage_table(game):
            draw_row(game, Chain(encounter="fixed"), table.key)
        else:
            play_row(game, _usual_forage(game), Chain(encounter="fixed"))
