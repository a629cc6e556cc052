"""Maps from other tools' files, from the preview to play."""

import pytest

from tests.support.campaign import bearer
from tests.support.map_files import CISTERN, DOWN, ENTRANCE, GATE, HALL, VALE, dungeon
from tests.support.uvtt import line, picture, uvtt


def send(campaign, path, data, **query):
    address = f"{campaign.api}/{path}"
    return campaign.site.http.post(address, content=data, params=query, headers=bearer(campaign.gm)).json()


def entered(site, data, path="imports/map", **query):
    campaign = site.campaign()
    campaign.add("ada")
    made = send(campaign, path, data, name="Cellars", **query)
    campaign.do("open_battle_map", battle_map=made["battle_map"])
    return campaign


def test_players_are_sent_the_same_hall_with_a_secret_door_as_with_none(site):
    # A walled-up cell keeps the map's size.
    without = dungeon([HALL, CISTERN, (-6, 2, 1, 1)], [ENTRANCE, GATE, DOWN])
    seen = []
    for data in (without, dungeon()):
        campaign = entered(site, data)
        campaign.do("move", actor="ada", to=[5, 4])
        seen.append(campaign.get("field", campaign.spectator))
    assert seen[0] == seen[1]
    assert "#" not in "".join(seen[1]["field"]["terrain"])
    assert [it["id"] for it in seen[1]["fixtures"]] == ["stairs-7-1"]

    campaign.do("set_rule", name="search_with", value="")
    campaign.do("search", actor="ada")
    campaign.do("set_door", door=[5, 4, 5, 5], open=True, actor="ada")
    campaign.do("move", actor="ada", to=[2, 4])
    campaign.do("move", actor="ada", to=[9, 4])
    tried = campaign.send("set_door", door=[10, 4, 10, 5], open=True, actor="ada")
    assert tried.json()["error"]["code"] == "locked"


@pytest.mark.parametrize(
    ("data", "facts", "key"),
    [
        (dungeon(), {"makes": "battle_map", "openings": 2, "secret_doors": 1, "notes": 1}, "battle_map"),
        (VALE.encode(), {"makes": "world", "grid": [3, 3], "places": 4, "roads": 1, "rivers": 1}, "map"),
    ],
    ids=["dungeon", "hexes"],
)
def test_a_map_is_previewed_made_and_taken_back_in_one_step(site, data, facts, key):
    campaign = site.campaign()
    assert send(campaign, "imports/preview", data).items() >= facts.items()
    kinds = ("field", "walls", "pin", "stairs", "map", "ground", "place")

    def stored():
        return [sorted(campaign.room.world.by_key(kind)) for kind in kinds]

    before, party = stored(), campaign.view()["party"]
    made = send(campaign, "imports/map", data, name="Brought")
    assert made[key] in campaign.room.world.by_key({"battle_map": "field", "map": "map"}[key])
    assert campaign.view()["party"] == party
    campaign.do("revert", seq=made["seq"])
    assert stored() == before


@pytest.mark.parametrize("path", ["imports/map", "battle-maps"])
def test_the_gm_chooses_what_an_open_portal_is(site, path):
    portals = [{"bounds": line((12, 22), (12, 21)), "closed": False}, {"bounds": line((12, 20), (12, 21))}]
    data = uvtt(portals=portals)

    def openings(**query):
        field = entered(site, data, path, **query).get("field")
        return field["field"]["windows"], [door["open"] for door in field["field_sight"]["doors"]]

    assert openings() == ("M2 1 2 2", [False])
    assert openings(open_portals="doors") == ("", [False, True])


def test_a_map_that_only_names_its_picture_takes_one_at_once_or_later(site):
    campaign = site.campaign()
    campaign.add("ada")
    data = uvtt(size=(4, 2.5), line_of_sight=[line((12, 20), (12, 22))]).replace(
        b'"image": "', b'"image": "a.png", "_": "'
    )
    read = send(campaign, "imports/preview", data)
    assert (read["walls"], read["wants_picture"]) == (1, True) and "a.png" in read["warnings"][0]
    supplied = send(campaign, "map-pictures", picture())
    refused = send(campaign, "imports/map", data, name="Hall", picture=supplied["picture"])
    assert refused["error"]["code"] == "import_picture_needs_size"

    key = send(campaign, "imports/map", data, name="Hall", **supplied)["battle_map"]
    campaign.do("open_battle_map", battle_map=key)
    assert campaign.get("field")["field"]["backdrop"]["scale"] == [10, 12]
    campaign.do("edit_battle_map", battle_map=key, backdrop=None)
    assert campaign.get("field")["field"]["backdrop"] is None
    campaign.do("edit_battle_map", battle_map=key, backdrop={**supplied, "scale": [10, 10]})
    assert campaign.get("field", campaign.spectator)["field"]["backdrop"]["picture"] == supplied["picture"]
