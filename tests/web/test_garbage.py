"""When the server stops for a full collection."""

from types import SimpleNamespace

import pytest

from app.web import garbage

AT_START = 1_000_000


@pytest.mark.parametrize(
    ("blocks", "is_idle", "is_full"),
    [
        (1_010_000, True, False),
        (1_100_000, False, True),
        (2_000_000, False, False),
        (2_000_000, True, True),
        (3_100_000, False, True),
    ],
    ids=["hardly grown", "a small heap", "a large one in use", "a large one at rest", "never at rest"],
)
def test_a_long_pause_waits_for_an_empty_server_but_not_for_ever(monkeypatch, blocks, is_idle, is_full):
    heap, collected = [AT_START], []
    collector = SimpleNamespace(
        freeze=list, set_threshold=max, collect=lambda generation=2: collected.append(generation)
    )
    monkeypatch.setattr(garbage, "gc", collector)
    monkeypatch.setattr(garbage, "sys", SimpleNamespace(getallocatedblocks=lambda: heap[-1]))
    tick = garbage.Collector().tick
    heap.append(blocks)
    for number in range(1, 2 * garbage.TICKS_BETWEEN_WEIGHINGS + 1):
        tick(number, is_idle=is_idle)
    assert collected.count(2) == is_full
