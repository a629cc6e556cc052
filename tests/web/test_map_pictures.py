import io
import math
import os
from random import Random
from typing import get_args

import pytest
from PIL import Image, ImageChops

from app.engine.geometry.grid import Grid, neighbours, within
from app.engine.geometry.plane import centre
from app.engine.model.backdrop import Backdrop, Veil
from app.store import pyramids
from app.store.pyramids import Pyramids, Tile, tiles_of
from app.store.veiling import as_jpeg, opening_in
from tests.support.campaign import bearer
from tests.support.pictures import saved
from tests.support.site import running_site

RED = (200, 30, 30)


def noise(size, seed=0):
    return Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1]))


def is_red(jpeg, pixel):
    return Image.open(io.BytesIO(jpeg)).getpixel(pixel) == pytest.approx(RED, abs=12)


def upload(campaign, data, token=None):
    return campaign.site.http.post(
        f"{campaign.api}/map-pictures", content=data, headers=bearer(token or campaign.gm)
    )


def tiled(campaign, data):
    about = upload(campaign, data).json()
    campaign.wait_for_tiles(about["picture"])
    return about


def wholly_within(cells, grid, backdrop):
    """The pixels with all corners on these cells. It goes by nearest centres, and the server by outlines."""
    (left, top), (across, down) = backdrop.origin, backdrop.scale
    mask = Image.new("L", (backdrop.width + 1, backdrop.height + 1))
    for cell in cells:
        x, y = centre(grid, cell)
        shifts = [(u - x, v - y) for u, v in (centre(grid, near) for near in neighbours(grid, cell))]
        for row in range(round(top + (y - 1) * down), round(top + (y + 1) * down)):
            # Each neighbour leaves the cell the points where `across * u <= room`.
            rooms = [(u, (u * u + v * v) / 2 - ((row - top) / down - y) * v) for u, v in shifts]
            if all(room >= 0 for u, room in rooms if u == 0):
                first = left + across * (x + max(room / u for u, room in rooms if u < 0))
                last = left + across * (x + min(room / u for u, room in rooms if u > 0))
                mask.paste(255, (math.ceil(first), row, max(math.ceil(first), math.floor(last) + 1), row + 1))
    for shift in ((-1, 0), (0, -1)):
        mask = ImageChops.darker(mask, ImageChops.offset(mask, *shift))
    return mask.crop((0, 0, backdrop.width, backdrop.height))


@pytest.mark.parametrize("lossless", [True, False])
@pytest.mark.parametrize("grid", get_args(Grid))
def test_a_fogged_tile_is_the_same_to_the_byte_whatever_is_under_the_fog(
    tmp_path, monkeypatch, grid, lossless
):
    monkeypatch.setattr(pyramids, "LOSSLESS_PIXELS", 10**9 * lossless)
    size, origin, scale = (1101, 563), (-13.4, 7.7), (61.3, 57.9)
    seen = set(within(grid, (8, 7), 2)) - {(9, 8)} | {(15, 3)}
    backdrop = Backdrop(picture="0" * 32, width=size[0], height=size[1], origin=origin, scale=scale)

    mask = wholly_within(seen, grid, backdrop)

    def sent(secret):
        store, picture = Pyramids(tmp_path), noise(size, secret)
        picture.paste(RED, mask=mask)
        store.cut(key := store.begin(size), picture)
        veil = Veil(backdrop, grid, seen.__contains__)
        return {tile: as_jpeg(store.path(key, tile), opening_in(veil, tile)) for tile in tiles_of(size)}

    tiles = sent(1)
    assert tiles == sent(2)
    # No fog is left on the side that two explored cells share.
    x, y = (origin[axis] + scale[axis] * (centre(grid, (7, 6))[axis] + 0.5 * axis) for axis in (0, 1))
    assert all(is_red(tiles[Tile(level, 0, 0)], (x / 2**level, y / 2**level)) for level in (0, 1))


def test_a_spectators_tiles_follow_the_fog_through_a_move_and_its_undo(site):
    campaign = site.campaign()
    about = tiled(campaign, saved(Image.new("RGB", (960, 640), RED), "WEBP"))
    campaign.do("edit_map", map="world", backdrop={**about, "scale": [40, 40]})
    watch = campaign.links["watch"].rstrip("/")
    address = f"{watch}/world-tiles/{about['picture']}/0/0/0"

    first = site.http.get(address)
    assert (is_red(first.content, (40, 40)), is_red(first.content, (340, 340))) == (True, False)
    assert first.headers["cache-control"] == "private, no-cache"
    cached = {"If-None-Match": first.headers["etag"]}
    campaign.do("place_party", cell=[22, 14])
    assert site.http.get(address, headers=cached).status_code == 304
    campaign.do("place_party", cell=[8, 8])
    assert is_red(site.http.get(address, headers=cached).content, (340, 340))
    campaign.do("undo")
    assert site.http.get(address).content == first.content

    assert site.http.get(address.replace("world-tiles", "map-pictures")).status_code == 403
    assert site.http.get(f"{watch}/pictures/{about['picture']}").status_code == 404
    for beyond in ("0/9/0", "-1/0/0", "99999/0/0"):
        assert site.http.get(address.replace("0/0/0", beyond)).status_code == 404
    other = campaign.do("create_map", name="Isles", width=5, height=5)[0]["map"]
    campaign.do("place_party", map=other, cell=[0, 0])
    assert site.http.get(address).status_code == 404


BAD_FILES = {
    "empty": (lambda: b"", "not_a_picture"),
    "unknown": (lambda: b"%PDF-1.7", "not_a_picture"),
    **{
        f"cut {format}": (lambda format=format: saved(noise((300, 300)), format)[:9000], "not_a_picture")
        for format in ("PNG", "JPEG", "WEBP")
    },
    "vast": (lambda: saved(Image.new("1", (15_000, 14_000)), compress_level=1), "picture_too_large"),
    "long": (lambda: saved(Image.new("1", (70_000, 1))), "picture_too_long"),
    "heavy": (lambda: bytes(2**20 + 1), "too_large"),
}


def test_a_bad_file_is_refused_and_leaves_nothing_behind(tmp_path):
    with running_site(tmp_path, upload_megabytes=1) as site:
        campaign = site.campaign()
        codes = {
            name: upload(campaign, make()).json()["error"]["code"] for name, (make, _) in BAD_FILES.items()
        }
        assert codes == {name: code for name, (_, code) in BAD_FILES.items()}
        assert upload(campaign, saved(noise((9, 9))), campaign.join("Anna")).status_code == 403
        assert list(tmp_path.glob("assets/**/*")) == []


def test_a_photograph_is_turned_upright_and_keeps_nothing_but_its_pixels(site):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "The lair is in the north"})
    about = tiled(site.campaign(), saved(noise((600, 20)), "JPEG", exif=exif, comment="The lair"))
    assert (about["width"], about["height"]) == (20, 600)
    assert [b"lair" in path.read_bytes() for path in site.data.glob("assets/*/maps/*/*")] == [False] * 3


def test_another_process_reads_the_progress_and_sweeps_up_after_one_that_died(tmp_path, monkeypatch):
    cutting, watching, read = Pyramids(tmp_path), Pyramids(tmp_path), []
    key, save = cutting.begin((1000, 500)), pyramids._save
    monkeypatch.setattr(pyramids, "_save", lambda *tile: (save(*tile), read.append(watching.progress(key))))
    cutting.cut(key, Image.new("RGB", (1000, 500)))
    assert [*read, watching.progress(key)] == [0.25, 0.5, 0.75, 1]

    dead = cutting.begin((1000, 500))
    [folder] = cutting.unfinished.iterdir()
    os.utime(folder, (0, 0))
    assert watching.progress(dead) is None
    watching.begin((1, 1))
    assert not folder.exists()


def test_a_generated_map_joins_the_campaign(site):
    campaign = site.campaign(system="d20")
    wish = {"name": "Isles", "grid": "hex_columns", "width": 30, "height": 20, "seed": "ёж"}
    address = f"{campaign.api}/generated-maps"
    assert (
        site.http.post(address, json={**wish, "width": 501}, headers=bearer(campaign.gm)).status_code == 422
    )
    key = site.http.post(address, json=wish, headers=bearer(campaign.gm)).json()["events"][0]["map"]
    assert {"key": key, "name": "Isles", "grid": "hex_columns", "width": 30, "height": 20} in campaign.view()[
        "maps"
    ]
