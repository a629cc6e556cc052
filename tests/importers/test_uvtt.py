import struct
import zlib

import pytest
from hypothesis import given, settings

from app.engine.kernel.refusal import Invalid
from app.importers.maps.reading import read_map
from tests.support.uvtt import line, picture, points, uvtt


def claiming_size(width, height):
    png = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def test_a_cropped_map_is_moved_to_its_origin_and_clipped():
    read = read_map(
        uvtt(
            line_of_sight=[line((8, 21), (12, 21), (12, 21), (12, 30)), line((0, 0), (5, 0))],
            objects_line_of_sight=[line((10.5, 20.5), (11, 20.75))],
            portals=[
                {"bounds": line((14, 21), (14, 22)), "closed": True},
                {"bounds": line((11, 22), (12, 22)), "closed": False},
                {"bounds": line((14, 23), (15, 23)), "closed": True},
            ],
        )
    )
    assert read.grid == (4, 3)
    assert read.walls == (((0, 1), (2, 1)), ((2, 1), (2, 3)))
    assert read.object_walls == (((0.5, 0.5), (1, 0.75)),)
    assert (read.doors, read.open_portals) == ((((4, 1), (4, 2)),), (((1, 2), (2, 2)),))
    assert read.warnings == (("outside_picture", {"walls": 1, "doors": 1}),)


def test_lights_are_put_on_their_cells_and_the_widest_stands_for_those_that_share_one():
    at = [
        ((10.5, 20.5), 2.4),
        ((10.9, 20.1), 6),
        ((14, 23), 0.2),
        ((12, 21), 500),
        ((9, 21), 5),
        ((11, 21), 0),
    ]
    lights = [{"position": line(point)[0], "range": reach, "color": "ffeccd8b"} for point, reach in at]
    read = read_map(uvtt(lights=lights))
    assert dict(read.lights) == {(0, 0): 6, (3, 2): 1, (2, 1): 30}
    assert ("made_dark", {"n": 3}) in read.warnings


@pytest.mark.parametrize(
    ("environment", "is_dark"),
    [
        (None, True),
        ("night", True),
        ({"ambient_light": None}, True),
        ({"ambient_light": "00000000"}, True),
        ({"ambient_light": "ff4040ff"}, True),
        ({"ambient_light": "ffffffff"}, False),
        ({"ambient_light": "#FFF0D0"}, False),
    ],
)
def test_a_map_with_lights_is_dark_unless_its_file_is_in_daylight(environment, is_dark):
    read = read_map(uvtt(lights=[{"position": line((11, 21))[0], "range": 3}], environment=environment))
    assert read.command("doors")["dark"] == is_dark
    assert ("made_dark" if is_dark else "lights", {"n": 1}) in read.warnings
    assert not read_map(uvtt(environment=environment)).command("doors")["dark"]


@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
def test_the_picture_comes_out_as_it_went_in(format):
    assert read_map(uvtt(picture(format))).picture == (picture(format), 40, 30)


@pytest.mark.parametrize(
    ("data", "codes"),
    [
        (uvtt(b"", portals=None), ["no_walls", "no_picture"]),
        (uvtt(size=(4, 7.5)), ["no_walls", "picture_shape"]),
        (uvtt(claiming_size(14_400, 10_800)), ["no_walls"]),
    ],
)
def test_an_odd_map_is_read_with_warnings(data, codes):
    assert [warning.code for warning in read_map(data).warnings] == codes


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (uvtt()[:-30], "bad_json"),
        (b"1-3,Wolves", "not_a_map"),
        (picture(), "not_a_map"),
        (uvtt(picture()[:-20]), "bad_picture"),
        (uvtt(picture("GIF")), "bad_picture"),
        (uvtt(claiming_size(60_000, 60_000)), "too_many_megapixels"),
        (uvtt(size=(0, 3)), "bad_grid"),
        (uvtt(size=(4, 10**6)), "bad_grid"),
        (uvtt(line_of_sight=[line((float("nan"), 1))]), "bad_map"),
        (b'{"resolution":' + b"[" * 100_000, "unknown_format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_map_is_refused_with_its_cause(data, cause):
    with pytest.raises(Invalid) as refused:
        read_map(data)
    assert refused.value.code == f"import_{cause}"


@settings(derandomize=True, deadline=None, database=None)
@given(points, points)
def test_a_wall_keeps_exactly_the_part_that_lies_in_the_picture(start, end):
    walls = read_map(uvtt(line_of_sight=[line(start, end)])).walls
    begin, finish = complex(*start) - (10 + 20j), complex(*end) - (10 + 20j)
    along = [begin + (finish - begin) * step / 500 for step in range(500)]
    share = sum(-1e-4 <= at.real <= 4.0001 and -1e-4 <= at.imag <= 3.0001 for at in along) / 500
    kept = sum(abs(complex(*one) - complex(*other)) for one, other in walls)
    assert kept == pytest.approx(share * abs(finish - begin), abs=0.1)
    assert all(0 <= x <= 4 and 0 <= y <= 3 for wall in walls for x, y in wall)
