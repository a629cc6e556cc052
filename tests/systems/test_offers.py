"""Attacks and abilities are offered from their checks, and must say what their commands would."""

import pytest

from app.engine.kernel.answering import pending
from app.engine.kernel.preview import preview
from app.engine.kernel.seats import GM
from app.engine.model.fight import Fight
from tests.support.table import ONE_OF_EACH, Table


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_every_offer_in_a_fight_agrees_with_a_preview_of_its_command(system):
    table, reasons = Table(system, "demo"), set()
    table.do("start_fight", monsters={"goblin": 2, "troll": 1, "bailiff": 1})
    world = table.world
    for _ in range(25):
        if not (fight := world.find(Fight)):
            break
        actions = table.section("actions")
        blows = [aim for attack in actions["attacks"] for aim in attack["targets"]]
        for offer in (*blows, *(aim for ability in actions["abilities"] for aim in ability["aims"])):
            tried = preview(world, GM, world.system.registry.command(offer["command"]))
            assert (offer["command"], offer["why_not"]) == (tried.command, tried.why_not)
            reasons.add(offer["why_not"] and offer["why_not"]["code"])
        if asked := pending(world):
            table.answer(asked[0].question.options[0])
        else:
            table.do("play_turn", actor=fight.turn)
    assert {None, "out_of_reach"} <= reasons
