"""When the server stops for a full collection."""

from types import SimpleNamespace

import pytest

from app.web import garbage

AT_START = 1_000_000


@pytest.mark.parametrize(
    ("blocks", "is_idle", "minutes", "is_full"),
    [
        pytest.param(1_010_000, True, 1, False, id="hardly grown"),
        pytest.param(1_100_000, False, 1, True, id="a small heap"),
        pytest.param(2_000_000, False, 61, False, id="a large one in use"),
        pytest.param(2_000_000, True, 1, True, id="a large one at rest"),
        pytest.param(3_100_000, False, 59, False, id="large campaigns have just been opened"),
        pytest.param(3_100_000, False, 61, True, id="never at rest"),
    ],
)
def test_a_long_pause_waits_for_an_empty_server_but_not_for_ever(
    monkeypatch, blocks, is_idle, minutes, is_full
):
    heap, collected = [AT_START], []
    collector = SimpleNamespace(
        freeze=list, set_threshold=max, collect=lambda generation=2: collected.append(generation)
    )
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: heap[-1]))
    tick = garbage.Collector().tick
    heap.append(blocks)
    for _ in range(minutes * 600):
        tick(is_idle=is_idle)
    assert collected.count(2) == is_full
