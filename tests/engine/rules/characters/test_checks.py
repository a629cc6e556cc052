from random import Random

import pytest

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.registry import Feature, Registry
from app.engine.kernel.transaction import Transaction
from app.engine.model.events.chat import Said
from app.engine.rules.characters.checks import AfterRoll, ask_checks
from app.systems.d12 import D12
from tests.support.table import Table, of_type


class Note(AfterRoll):
    stored_as = "test.note"

    word: str

    def run(self, game):
        game.emit(Said(speaker={"seat": "gm", "name": None}, text=f"{self.character} {self.word}".strip()))


class WithNotes(D12):
    registry = Registry([*D12.registry.features, Feature("test", steps=(Note,))])


@pytest.fixture
def table():
    table = Table()
    table.world.system = WithNotes()
    for key in ("ada", "bo", "cy"):
        table.add(key, melee=5)
    return table


def ask_with_outcomes(table):
    """The decisions go through their stored form, as they do over a restart."""
    game = Transaction(table.world, Dice(Random(0)))
    game.then(Note(word="afterwards"))
    ask_checks(game, ["ada", "bo", "cy"], "melee", passed=[Note(word="passed")], failed=[Note(word="failed")])
    table.world.apply(
        [
            change._replace(after=WithNotes.registry.entity("decision", change.after.model_dump(mode="json")))
            for change in game.changes()
        ]
    )
    return {decision["character"]: decision["id"] for decision in table.view()["decisions"]}


def said(events):
    return [note["text"] for note in of_type(events, "said")]


@pytest.mark.parametrize(("face", "harder", "success"), [(7, 0, True), (6, 0, False), (8, 2, False)])
def test_a_skill_rolled_from_the_sheet_needs_twelve_less_the_skill(table, face, harder, success):
    (check,) = table.do("roll_check", character="ada", skill="melee", harder=harder, dice=[face])
    assert (check["needs"], check["success"], check["rule"]) == (7 + harder, success, "C1")


def test_a_player_rolls_only_their_own_hero_and_only_what_can_be_rolled(table):
    player = table.seat("Kim", "ada")
    assert table.refuses("roll_check", by=player, character="bo", skill="melee") == "not_your_character"
    assert table.refuses("roll_check", by=player, character="ada", skill="max_hp") == "not_rollable"


def test_everyone_present_is_asked_at_once_and_one_undo_takes_it_all_back(table):
    player = table.seat("Kim", "bo")
    table.do("set_presence", character="cy", absent=True)
    table.do("ask_check", skill="will", harder=1)
    assert [it["character"] for it in table.view()["decisions"]] == ["ada", "bo"]
    assert [(it["character"], it["check"]["needs"]) for it in table.view(player)["decisions"]] == [("bo", 10)]
    table.answer("roll", by=player)
    table.do("undo")
    assert table.view()["decisions"] == []


@pytest.mark.parametrize("order", [("ada", "bo", "cy"), ("cy", "ada", "bo"), ("bo", "cy", "ada")])
def test_each_result_has_its_own_outcome_and_the_rest_waits_for_the_last(table, order):
    ids, notes = ask_with_outcomes(table), []
    for key, face in zip(order, (12, 1, 12), strict=True):
        notes += said(table.do("answer", decision=ids[key], option="roll", dice=[face]))
    assert notes == [f"{order[0]} passed", f"{order[1]} failed", f"{order[2]} passed", "afterwards"]


def test_what_waits_runs_once_when_everyone_asked_dies(table):
    ask_with_outcomes(table)
    assert said(table.do("apply_effect", effect={"kind": "damage", "amount": 99})) == ["afterwards"]
    assert table.view()["decisions"] == []
