"""Who is connected to a campaign, in this process and in the others."""

import time
from collections import Counter

# Each process says who it has at every poll. One that has fallen silent for this long is taken to be gone.
SILENCE_SECONDS = 6.0


class Presence:
    def __init__(self) -> None:
        self.here: Counter[str] = Counter()
        self._elsewhere: dict[str, tuple[float, Counter[str]]] = {}

    def by_seat(self) -> Counter[str]:
        """Open sockets. It reads copies, because a thread may ask while people come and go."""
        return sum((seats for _, seats in self._elsewhere.copy().values()), +self.here.copy())

    def heard(self, process: str, seats: dict[str, int]) -> bool:
        """True if that is news."""
        before = self.by_seat()
        self._elsewhere[process] = (time.monotonic(), Counter(seats))
        return self.by_seat() != before

    def forget_the_silent(self) -> bool:
        """True if someone was forgotten."""
        before, oldest = self.by_seat(), time.monotonic() - SILENCE_SECONDS
        self._elsewhere = {name: heard for name, heard in self._elsewhere.items() if heard[0] > oldest}
        return self.by_seat() != before
