import pytest

from tests.support.shopping import Shoppers


@pytest.fixture
def town():
    town = Shoppers()
    reward = {"money": 120, "items": [{"card": "pebble"}]}
    town.write("quest", "bell", name="The bell", secret="It is cursed", leads_to="final", **reward)
    town.write("quest", "final", name="The Final Decision", flag="final_decision")
    return town


def test_players_know_a_quest_once_it_is_revealed_and_never_its_secrets(town):
    ann = town.seat("Ann", "ada")
    assert town.view(ann)["quests"] == []
    town.do("set_quest_status", quest="bell", status="open")
    assert town.view(ann)["quests"] == [{"name": "The bell", "text": "", "status": "open"}]
    assert "cursed" not in str(town.log(ann))
    assert town.refuses("set_quest_status", by=ann, quest="bell", status="done") == "gm_only"


def test_a_finished_quest_pays_once_and_reveals_its_sequel(town):
    for status in ("done", "open", "done"):
        town.do("set_quest_status", quest="bell", status=status)
    assert (town.purse(None), town.pack(None)) == ((0, 1, 20), {"pebble": 1})
    assert {quest["key"]: quest["status"] for quest in town.view()["quests"]}["final"] == "open"


def test_the_final_decision_sets_the_interval_to_two_cells_while_it_is_done(town):
    town.do("set_quest_status", quest="final", status="done")
    assert town.view()["party"]["interval"] == 2
    town.do("set_quest_status", quest="final", status="open")
    assert town.view()["party"]["interval"] == 4


def test_undo_takes_back_the_play_and_keeps_a_later_edit(town):
    town.do("set_quest_status", quest="final", status="done")
    town.do("write_quest", quest="final", name="The Last Word")
    town.do("undo")
    final = next(quest for quest in town.view()["quests"] if quest["key"] == "final")
    assert (final["name"], final["status"], final["flag"]) == ("The Last Word", "hidden", "final_decision")
    assert town.view()["party"]["interval"] == 4


def test_the_gm_writes_and_deletes_quests():
    town = Shoppers()
    town.do("write_quest", name="Rats", money="2d6")
    [quest] = town.view()["quests"]
    assert (quest["name"], quest["status"]) == ("Rats", "hidden")
    town.do("delete_quest", quest=quest["key"])
    assert town.view()["quests"] == []


def test_a_text_that_comes_back_from_the_form_unchanged_keeps_both_languages():
    town = Shoppers()
    town.write("quest", "rats", name={"en": "Rats", "ru": "Крысы"}, text={"en": "Many.", "ru": "Много."})
    town.do("write_quest", quest="rats", name="Крысы", text="Мало.")
    [quest] = town.view()["quests"]
    assert (quest["name"], quest["text"]) == ("Rats", "Мало.")


def test_the_things_of_a_reward_are_edited_and_stay_when_left_out(town):
    town.do("write_quest", quest="bell", name="The bell", items=[{"card": "pebble", "count": "3"}])
    town.do("write_quest", quest="bell", name="The great bell")
    assert town.refuses("write_quest", quest="bell", name="The bell", items=[{"card": "moon"}]) == "no_card"
    town.do("set_quest_status", quest="bell", status="done")
    assert town.pack(None) == {"pebble": 3}
