"""When to look for cyclic garbage. A collection stops every table, for as long as there is to look through.

Python waits until allocations outnumber frees. Play replaces as much as it makes, so with many tables it
would wait for seconds, and then look through all that was made in them.
"""

import gc
import sys

# Python's own collections are only for one long job between two ticks, and never of the oldest generation.
THRESHOLDS = (20_000, 1, 2**31 - 1)
TICKS_BETWEEN_CHECKS = 50
LEAST_GROWTH = 1.02
# Looking through so many blocks of memory takes about 20 ms.
FEW_BLOCKS = 200_000
# On a server that is never idle, garbage must still have a bound.
MOST_GROWTH = 3
# Most growth is campaigns being opened, so that bound is not looked at more than once in an hour.
TICKS_OF_GRACE = 36_000


class Collector:
    def __init__(self) -> None:
        # What is loaded by now stays for good.
        gc.freeze()
        gc.set_threshold(*THRESHOLDS)
        self._frozen = self._collected = sys.getallocatedblocks()
        self._ticks = 0

    def tick(self, *, is_idle: bool) -> None:
        """Ten times a second."""
        self._ticks += 1
        if self._ticks % TICKS_BETWEEN_CHECKS == 0 and self._is_due(sys.getallocatedblocks(), is_idle):
            gc.collect()
            self._collected, self._ticks = sys.getallocatedblocks(), 0
        else:
            gc.collect(1)

    def _is_due(self, blocks: int, is_idle: bool) -> bool:
        if is_idle or blocks - self._frozen < FEW_BLOCKS:
            return blocks > self._collected * LEAST_GROWTH
        return self._ticks >= TICKS_OF_GRACE and blocks > self._collected * MOST_GROWTH
