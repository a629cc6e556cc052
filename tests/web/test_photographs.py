"""Pictures as cameras, phones and editors save them."""

import struct
from itertools import product

import pytest
from PIL import Image, PngImagePlugin
from PIL.ExifTags import Base

from app.store.pictures import open_picture
from app.store.pyramids import Pyramids
from tests.support.campaign import bearer, refusal
from tests.support.pictures import saved

D50 = (0.9642, 1.0, 0.8249)
# Each space's primaries in XYZ, its gamma, and what sRGB calls its (120, 140, 90), by the spaces' matrices.
SPACES = {
    "Adobe RGB": (
        [(0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)],
        2.2,
        (112, 141, 87),
    ),
    "ProPhoto": (
        [(0.7977, 0.2880, 0.0), (0.1352, 0.7119, 0.0), (0.0313, 0.0001, 0.8249)],
        1.8,
        (129, 162, 100),
    ),
}


def xyz(point):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(part * 65536) for part in point))


def profile(kind, channels, connection, tags):
    """An ICC profile of version 2."""
    name = b"desc\0\0\0\0" + struct.pack(">I", 5) + b"Test\0" + bytes(79)
    tags, table, body = {b"desc": name, b"wtpt": xyz(D50), **tags}, b"", b""
    for tag, data in tags.items():
        table += tag + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">I4xI", 132 + len(table) + len(body), 0x02100000) + kind + channels + connection
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + xyz(D50)[8:]
    return head.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def rgb_profile(primaries, gamma):
    curve = b"curv\0\0\0\0" + struct.pack(">IH", 1, round(gamma * 256))
    tags = {letter + b"XYZ": xyz(point) for letter, point in zip((b"r", b"g", b"b"), primaries, strict=True)}
    return profile(b"mntr", b"RGB ", b"XYZ ", tags | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve))


def press_profile(cyan):
    """Of a press whose full cyan is this colour in Lab."""
    inks = (
        cyan if ink == (1, 0, 0, 0) else (100 * (not any(ink)), 0, 0) for ink in product((0, 1), repeat=4)
    )
    grid = bytes(part for light, a, b in inks for part in (round(light * 2.55), a + 128, b + 128))
    identity = struct.pack(">9i", *(65536 * (place % 4 == 0) for place in range(9)))
    table = (
        b"mft1\0\0\0\0"
        + bytes((4, 3, 2, 0))
        + identity
        + bytes(range(256)) * 4
        + grid
        + bytes(range(256)) * 3
    )
    return profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})


@pytest.mark.parametrize("format", ["JPEG", "MPO", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_picture_stored_on_its_side_gets_an_upright_battle_grid(site, format):
    picture, exif = Image.new("RGB", (400, 200), "white"), Image.Exif()
    picture.paste("red", (0, 0, 200, 200))
    exif[Base.Orientation] = 6
    more = {"save_all": True, "append_images": [picture]} if format == "MPO" else {}
    data, game = saved(picture, format, exif=exif.tobytes(), **more), site.campaign()
    made = site.http.post(f"{game.api}/battle-maps?name=A&width=10", content=data, headers=bearer(game.gm))
    game.add("ada")
    game.do("open_battle_map", battle_map=made.raise_for_status().json()["battle_map"])
    terrain = game.get("field")["field"]["terrain"]
    assert (len(terrain[0]), len(terrain)) == (10, 20)
    assert open_picture(data).getpixel((100, 50)) == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("HEIF", "RGB")]
)
@pytest.mark.parametrize("space", SPACES)
def test_a_wide_colour_space_becomes_srgb(space, format, mode):
    primaries, gamma, expected = SPACES[space]
    picture = Image.new("RGB", (64, 64), (120, 140, 90)).convert(mode, palette=Image.Palette.ADAPTIVE)
    opened = open_picture(saved(picture, format, icc_profile=rgb_profile(primaries, gamma)))
    assert opened.getpixel((8, 8))[:3] == pytest.approx(expected, abs=3)
    assert opened.info == {}


def test_cmyk_gets_the_colours_of_its_press():
    # Lab (60, -20, -30) is about (62, 155, 197) in sRGB. Taken without the profile, cyan is (0, 255, 255).
    cyan = Image.new("CMYK", (16, 16), (255, 0, 0, 0))
    opened = open_picture(saved(cyan, "JPEG", icc_profile=press_profile((60, -20, -30))))
    assert opened.getpixel((8, 8)) == pytest.approx((62, 155, 197), abs=10)


def with_a_mistyped_tag():
    """Turned, and with a resolution that is text where a fraction belongs."""
    tags = struct.pack("<HHIHH", 274, 3, 1, 6, 0) + struct.pack("<HHI4s", 282, 2, 4, b"300\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    return saved(Image.new("RGB", (60, 30)), "JPEG", exif=exif)


def with_much_xmp():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "<rdf:li>ancestor</rdf:li>" * 70_000, zip=True)
    return saved(Image.new("RGB", (30, 60)), "PNG", pnginfo=notes)


def with_a_damaged_profile():
    return saved(Image.new("RGB", (30, 60)), "JPEG", icc_profile=b"not a profile")


@pytest.mark.parametrize("make", [with_a_mistyped_tag, with_much_xmp, with_a_damaged_profile])
def test_odd_metadata_does_not_keep_a_picture_out(site, make):
    game = site.campaign()
    reply = site.http.post(f"{game.api}/map-pictures", content=make(), headers=bearer(game.gm))
    assert (reply.status_code, reply.json()["width"], reply.json()["height"]) == (202, 30, 60)


def test_a_map_takes_a_picture_only_once_its_tiles_are_whole(site, monkeypatch):
    game = site.campaign()

    def give_the_map_a_picture():
        data = saved(Image.new("RGB", (3000, 2000)), "PNG")
        about = site.http.post(f"{game.api}/map-pictures", content=data, headers=bearer(game.gm)).json()
        return about["picture"], game.send("edit_map", map="world", backdrop={**about, "scale": [50, 50]})

    picture, reply = give_the_map_a_picture()
    assert reply.is_success and game.get(f"map-pictures/{picture}")["ready"]
    # As a kill leaves it: begun, and never finished.
    monkeypatch.setattr(Pyramids, "cut", lambda *_: None)
    monkeypatch.setattr("app.store.pyramids.ABANDONED_SECONDS", 0.3)
    assert refusal(give_the_map_a_picture()[1]) == (409, "picture_lost")
    assert game.get("map")["map"]["backdrop"]["picture"] == picture
