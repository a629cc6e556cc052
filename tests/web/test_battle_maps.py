"""Battle maps from files, and who gets which pixels of them."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.campaign import bearer
from tests.support.pictures import saved
from tests.support.uvtt import line, picture, uvtt


def upload(campaign, data, token=None, **query):
    address, headers = f"{campaign.api}/battle-maps", bearer(token or campaign.gm)
    return campaign.site.http.post(address, content=data, params={"name": "Hall", **query}, headers=headers)


def opened(campaign, data, **query):
    """Upload a map, wait for its tiles, and put the party in its west."""
    made = upload(campaign, data, **query).json()
    campaign.wait_for_tiles(made["picture"])
    campaign.add("ada")
    campaign.do("edit_battle_map", battle_map=made["battle_map"], starts={"party": [0, 1]})
    campaign.do("open_battle_map", battle_map=made["battle_map"])
    return made


def hall(east):
    """Two rooms of 2 by 3 cells, with a door between them."""
    image = Image.new("RGB", (256, 192), "tan")
    image.paste(east, (128, 0, 256, 192))
    walls = [line((12, 20), (12, 21)), line((12, 22), (12, 23))]
    return uvtt(saved(image), line_of_sight=walls, portals=[{"bounds": line((12, 21), (12, 22))}])


def test_a_spectator_gets_no_pixel_from_behind_a_door_until_it_opens(site):
    closed, ajar = [], []
    for east in ("red", "blue"):
        campaign = site.campaign()
        made = opened(campaign, hall(east))
        tile = f"{campaign.links['watch'].rstrip('/')}/field-tiles/{made['picture']}/0/0/0"
        closed.append(site.http.get(tile).raise_for_status().content)
        (door,) = campaign.get("field", campaign.spectator)["field_sight"]["doors"]
        campaign.do("set_door", door=door["door"], open=True)
        ajar.append(Image.open(BytesIO(site.http.get(tile).content)).getpixel((160, 96)))
        campaign.do("leave_battle_map")
        assert site.http.get(tile).status_code == 404
    assert closed[0] == closed[1]
    assert ajar == [pytest.approx(colour, abs=12) for colour in ((255, 0, 0), (0, 0, 255))]


@pytest.mark.parametrize(("grid", "size", "scale"), [({}, (8, 6), [5, 5]), ({"height": 3}, (8, 3), [5, 10])])
def test_a_picture_is_stretched_over_its_columns_and_rows(site, grid, size, scale):
    campaign = site.campaign()
    opened(campaign, picture("JPEG"), width=8, **grid)
    field = campaign.get("map")["field"]
    assert ((field["width"], field["height"]), field["backdrop"]["scale"]) == (size, scale)


def test_a_new_grid_keeps_the_walls_on_the_picture(site):
    campaign = site.campaign()
    key = opened(campaign, hall("red"))["battle_map"]
    campaign.do("leave_battle_map")
    campaign.do("resize_battle_map", battle_map=key, width=8, height=3)
    campaign.do("open_battle_map", battle_map=key)
    field = campaign.get("map")["field"]
    assert (field["walls"], field["backdrop"]["scale"]) == ("M4 0 4 1M4 2 4 3", [32, 64])


@pytest.mark.parametrize(
    ("data", "query", "code"),
    [
        (b"hello", {"width": 4}, "not_a_picture"),
        (picture(), {}, "picture_needs_grid"),
        (picture(), {"width": 100}, "picture_too_coarse"),
        (uvtt(size=(300, 3)), {}, "battle_map_too_large"),
        (b'{"tables": []}', {}, "import_not_a_map"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_will_not_do_is_refused_and_leaves_nothing(site, data, query, code):
    campaign = site.campaign()
    assert upload(campaign, data, **query).json()["error"]["code"] == code
    assert not list(site.data.glob("assets/**/*.*"))


def test_only_the_gm_uploads_a_map(site):
    campaign = site.campaign()
    assert upload(campaign, hall("red"), campaign.join("Kate")).status_code == 403
