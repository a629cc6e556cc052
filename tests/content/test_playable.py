"""The shipped tables and the demo's story, played through the commands that a GM would send."""

import pytest

from app.engine.kernel.answering import pending
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.fight import Fight
from app.engine.model.party import Party, party_map
from app.engine.model.world_map import Place
from tests.support.table import GAMES, Table, of_type

MOST_DECISIONS = 30


def carry_on(table):
    """Take the first option of every decision, and talk any fight down."""
    events = []
    for _ in range(MOST_DECISIONS):
        if decisions := pending(table.world):
            events += table.do("answer", decision=decisions[0].key, option=decisions[0].question.options[0])
        elif table.world.find(Fight):
            events += table.do("end_fight", outcome="talk")
        else:
            return events
    pytest.fail("the decisions never end")


@pytest.mark.parametrize("game", GAMES)
def test_every_row_of_every_table_can_be_accepted_and_played_out(game):
    for encounters in Table(game, "demo").world.all(EncounterTable):
        for number, row in enumerate(encounters.rows):
            table = Table(game, "demo", seed=number)
            table.do("start_encounter", table=encounters.key)
            table.do("pick_row", decision=pending(table.world)[0].key, row=number)
            events = carry_on(table)
            assert of_type(events, "story"), (encounters.key, number)
            assert of_type(events, "fight_started") or not row.foes, (encounters.key, number)


@pytest.mark.parametrize("game", GAMES)
def test_the_road_leads_through_the_town_and_the_inn_to_the_keep(game):
    table = Table(game, "demo")
    east, north, *_ = [line.cells for line in party_map(table.world).lines if line.kind == "road"]
    road = [*east[east.index(table.world.get(Party).cell) + 1 : east.index(north[0])], *north]
    table.do("set_food", food=1000)
    events = table.do("travel", path=road)
    for _ in road:
        events += carry_on(table)
        if table.world.get(Party).route:
            events += table.do("resume_travel")
    told = [event["text"] for event in of_type(events, "story")]
    scenes = [
        table.world.get(EncounterTable, table.world.get(Place, key).encounter).rows[0].text["en"]
        for key in ("copperford", "last_lantern", "vesper_keep")
    ]
    assert [text for text in told if text in scenes] == scenes
    assert table.world.get(Party).cell == table.world.get(Place, "vesper_keep").cell
