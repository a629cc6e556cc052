import pytest

from app.engine.kernel.seats import SPECTATOR
from app.engine.model.party import party_spot
from app.engine.rules.atmosphere import sounds
from tests.support.sounds import add_sound, file_of
from tests.support.stage import save
from tests.support.table import Table


@pytest.fixture
def table():
    table = Table()
    table.add("ada")
    table.add("orc", side="foes")
    table.do("set_food", food=100)
    table.map, (x, y) = table.view()["party"]["map"], table.view()["party"]["cell"]
    table.mill = [x + 1, y]
    table.do("save_place", map=table.map, place="mill", cell=table.mill, name="Mill")
    return table


def heard(table, channel="music"):
    """The name of what a spectator hears."""
    file = table.view(SPECTATOR)["playing"].get(channel, {}).get("file")
    return next((it["name"] for it in table.view()["sounds"] if it["file"] == file), None)


def fight(table):
    table.do("start_fight", foes=["orc"], distance=3)


def test_the_narrowest_scene_is_heard_and_undo_brings_back_the_one_before(table):
    table.do("create_battle_map", name="Crypt", width=9, height=9)
    crypt = next(iter(table.world.by_key("field")))
    region = f"region/{table.map}/{party_spot(table.world).region.mark}"
    add_sound(table, "Land", scene=f"map/{table.map}")
    assert heard(table) == "Land"
    for name, scene in {
        "Vale": region,
        "Mill": "place/mill",
        "Crypt": f"battle_map/{crypt}",
        "War": "fight",
    }.items():
        add_sound(table, name, scene=scene)
    assert heard(table) == "Vale"
    table.do("travel", path=[table.mill])
    assert heard(table) == "Mill"
    table.do("open_battle_map", battle_map=crypt)
    assert heard(table) == "Crypt"
    fight(table)
    assert heard(table) == "War"
    add_sound(table, "Boss", scene=f"fight/{crypt}")
    assert heard(table) == "Boss"
    for before in ("Crypt", "Mill", "Vale"):
        table.do("undo")
        assert heard(table) == before


def test_ambience_goes_on_under_the_music_of_a_fight(table):
    add_sound(table, "Rain", "ambience", f"map/{table.map}")
    add_sound(table, "War", scene="fight")
    fight(table)
    assert (heard(table), heard(table, "ambience")) == ("War", "Rain")


def test_what_is_played_by_hand_covers_places_and_gives_way_to_a_fight(table):
    add_sound(table, "Mill", scene="place/mill")
    add_sound(table, "War", scene="fight")
    table.do("play_sound", sound=add_sound(table, "Song"))
    table.do("travel", path=[table.mill])
    assert heard(table) == "Song"
    fight(table)
    assert heard(table) == "War"
    table.do("end_fight", outcome="talk")
    assert heard(table) == "Song"
    table.do("play_attached", channel="music")
    assert heard(table) == "Mill"


def test_what_replaces_a_fights_sound_ends_with_that_fight(table):
    add_sound(table, "War", scene="fight")
    fight(table)
    table.do("play_sound", sound=add_sound(table, "Boss"))
    assert heard(table) == "Boss"
    table.do("end_fight", outcome="flight")
    assert heard(table) is None
    table.add("ogre", side="foes")
    table.do("start_fight", foes=["ogre"], distance=3)
    assert heard(table) == "War"


def test_stopping_silences_what_is_attached_here_but_not_a_place_to_come(table):
    add_sound(table, "Mill", scene="place/mill")
    table.do("play_sound", sound=add_sound(table, "Song"))
    table.do("stop_sound", channel="music")
    assert heard(table) is None
    table.do("travel", path=[table.mill])
    assert heard(table) == "Mill"
    table.do("stop_sound", channel="music")
    assert heard(table) is None


def test_a_deleted_sound_stops_and_comes_back_with_its_scenes(table):
    land = add_sound(table, "Land", scene=f"map/{table.map}")
    table.do("edit_sound", sound=land, volume=40)
    table.do("delete_sound", sound=land)
    assert table.view()["playing"] == {}
    table.do("revert", seq=table.world.seq)
    assert table.view(SPECTATOR)["playing"] == {"music": {"file": file_of("Land"), "volume": 40}}


def test_a_sound_whose_adding_is_taken_back_uncovers_the_one_under_it(table):
    add_sound(table, "Land", scene=f"map/{table.map}")
    song, added = add_sound(table, "Song"), table.world.seq
    table.do("play_sound", sound=song)
    table.do("revert", seq=added)
    assert heard(table) == "Land"


def test_a_deleted_place_drops_out_of_a_sounds_scenes(table):
    add_sound(table, "Mill", scene="place/mill")
    assert [it["key"] for it in table.view()["sounds"][0]["scenes"]] == ["place/mill"]
    table.do("delete_place", place="mill")
    assert table.view()["sounds"][0]["scenes"] == []


def test_refusals(table, monkeypatch):
    song = add_sound(table, "Song")
    add_sound(table, "War", scene="fight")
    for scene in ("place/nowhere", "hand", f"region/{table.map}/9"):
        assert table.refuses("attach_sound", sound=song, scene=scene) == "no_scene"
    assert table.refuses("detach_sound", sound=song, scene="fight") == "not_attached"
    assert table.refuses("play_sound", sound="none") == "no_sound"
    monkeypatch.setattr(sounds, "MOST_SOUNDS", 2)
    assert table.refuses("add_sound", name="Third", file=file_of("Third")) == "too_many_sounds"


def test_a_new_region_gets_neither_the_sound_nor_the_weather_of_one_that_had_its_mark(table):
    def add_region(**fields):
        table.do("save_region", map=table.map, name="Fen", interval=3, **fields)
        table.do(
            "paint_map", map=table.map, regions=[{"cell": table.view()["party"]["cell"], "letters": "a"}]
        )

    save(table, "table", "skies", name="Skies", die="1", rows=[{"low": 1, "high": 1, "text": "Fog"}])
    add_region(tables={"weather": "skies"})
    add_sound(table, "Frogs", scene=f"region/{table.map}/a")
    table.do("set_weather")
    before = table.state()
    assert (heard(table), table.view()["party"]["weather"]) == ("Frogs", "Fog")
    table.do("delete_region", map=table.map, region="a")
    add_region()
    assert (heard(table), table.view()["party"]["weather"]) == (None, None)
    for entry in reversed(table.journal[-3:]):
        table.do("revert", seq=entry.seq)
    assert table.state() == before
