"""The saves of a format hold all that it could store when it was frozen."""

import pytest

from tests.saves import tour
from tests.saves.contents import OUT_OF_REACH, missing, storable
from tests.saves.freezing import SINCE_THE_SECOND, freeze
from tests.saves.shapes import shapes

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("saves", SINCE_THE_SECOND, ids=lambda path: path.name)
def test_the_saves_hold_all_that_was_registered_when_they_were_frozen(saves):
    registered = set((saves / "contents.txt").read_text(encoding="utf-8").splitlines())
    assert {"d12 command undo", "d20 character", "custom event attack", "step encounter"} < registered
    assert missing(registered, saves) == []


def test_the_tour_comes_to_all_that_can_be_stored_today(tmp_path):
    freeze(tmp_path)
    assert shapes().keys() <= storable() | OUT_OF_REACH
    assert missing(OUT_OF_REACH, tmp_path) == sorted(OUT_OF_REACH)


def test_nothing_is_frozen_if_the_tour_misses_something(tmp_path, monkeypatch):
    monkeypatch.setattr(tour, "CHAPTERS", [it for it in tour.CHAPTERS if it is not tour.atmosphere])
    (tmp_path / "facts.json").write_text("earlier")
    with pytest.raises(SystemExit) as refused:
        freeze(tmp_path)
    assert {"d20 command add_slide", "custom cue", "file .mp3"} < set(refused.value.code.splitlines())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
