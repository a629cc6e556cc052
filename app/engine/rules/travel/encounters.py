"""T16, T17: from the encounter die, through the Traveller check, to a table."""

from typing_extensions import TypedDict

from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import able_travellers
from app.engine.model.events.travel import EncounterAvoided, EncounterFaced, EncounterRoll
from app.engine.model.party import Party, party_spot, site_here
from app.engine.model.system import chance_of, rollable, sheets_of
from app.engine.model.world_map import EncounterKind, Place
from app.engine.rules.characters.asking import PartyQuestion
from app.engine.rules.travel.odds import party_odds
from app.engine.rules.travel.rows import best_at
from app.engine.rules.travel.table_rolls import Chain, draw_row
from app.engine.rules.visibility.knowledge import as_known_to


def roll_for_encounter(game: Transaction) -> None:
    odds = party_odds(game)
    result, rolls = odds.roll(game.dice)
    told = [die.told() for die in rolls]
    game.emit(EncounterRoll(face=rolls[-1].face, result=result, rolls=told, **odds.told(), rule="T16"))
    if result == "quiet":
        return
    table = party_spot(game).region.tables.get(result)
    if "traveller" in rollable(game):
        game.ask(Avoid(encounter=result, table=table))
    else:
        draw_row(game, Chain(encounter=result), table)


def unmet_place(state: State) -> Place | None:
    """Where the party stands, if that has an encounter of its own which has not happened yet."""
    place = site_here(state)
    return place if place and place.encounter and place.key not in state.get(Party).met else None


def meet_place(game: Transaction, place: Place) -> None:
    """T12: it cannot be avoided. The cell counts, and a roll that it makes due is made on the next one."""
    party = game.get(Party)
    game.put(party.but(cells_since_roll=party.cells_since_roll + 1))
    play_scene_of(game, place)


def play_scene_of(game: Transaction, place: Place) -> None:
    party = game.get(Party)
    game.put(party.but(met=(*party.met, place.key)))
    draw_row(game, Chain(encounter="fixed"), place.encounter)


class AvoidDetails(TypedDict):
    encounter: EncounterKind
    guide: str | None
    chance: float


class Avoid(PartyQuestion):
    """T17: optional, once, after the kind is known."""

    stored_as = "avoid"
    kind = "avoid"
    options = ("avoid", "face")

    encounter: EncounterKind
    table: Key | None

    def details(self, state: State, seat: Seat) -> AvoidDetails:
        known = as_known_to(state, seat)
        guide = best_at(known, "traveller") if able_travellers(known) else None
        return {
            "encounter": self.encounter,
            "guide": guide.key if guide else None,
            "chance": chance_of(known, guide, "traveller") if guide else 0.0,
        }

    def answered(self, game: Transaction, option: str) -> None:
        if option == "face" and not game.seat.is_gm:
            game.emit(EncounterFaced(player=game.seat.name))
        tries = option == "avoid" and able_travellers(game) and "traveller" in rollable(game)
        if tries and sheets_of(game).check(game, best_at(game, "traveller"), "traveller", "T17").success:
            game.emit(EncounterAvoided(rule="T17"))
        else:
            draw_row(game, Chain(encounter=self.encounter), self.table)
