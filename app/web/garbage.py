"""When to look for cyclic garbage. A collection stops every table, for as long as there is to look through.

Python waits until allocations outnumber frees. Play replaces as much as it makes, so with many tables it
would wait for seconds, and then look through all that was made in them.
"""

import gc
import sys
import time

# For one long job. The oldest generation is left to `Collector`.
THRESHOLDS = (20_000, 1, 2**31 - 1)
TICKS_BETWEEN_WEIGHINGS = 50
# The heap may double before a full collection that takes this many seconds, and grow less before a quicker.
LONG_PAUSE = 0.25
LEAST_GROWTH = 0.02


class Collector:
    def __init__(self) -> None:
        # What is loaded by now stays for good.
        gc.freeze()
        gc.set_threshold(*THRESHOLDS)
        self._most_blocks = 0.0

    def tick(self, number: int) -> None:
        """Ten times a second."""
        if number % TICKS_BETWEEN_WEIGHINGS or sys.getallocatedblocks() <= self._most_blocks:
            gc.collect(1)
            return
        started = time.thread_time()
        gc.collect()
        growth = min(1, max(LEAST_GROWTH, (time.thread_time() - started) / LONG_PAUSE))
        self._most_blocks = sys.getallocatedblocks() * (1 + growth)
