"""How much players may store. History is never deleted, so a rate alone would let one fill the disk."""

import shutil
import time
from collections import Counter

from app.engine.kernel.seats import Seat
from app.play.rates import TooMany
from app.settings import MEGABYTE, Settings

DAY = 24 * 3600


class Allowance:
    """Bytes by seat, for the present day and in this process."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._day = 0
        self._spent: Counter[tuple[str, str]] = Counter()

    def require_disk(self) -> None:
        reserve = self.settings.reserve_megabytes
        if shutil.disk_usage(self.settings.data).free < reserve * MEGABYTE:
            raise TooMany("disk_low", megabytes=reserve)

    def spend(self, campaign: str, seat: Seat, size: int) -> None:
        """Before the bytes are written. The GM is never refused, and so can always remove a seat."""
        if seat.is_gm:
            return
        if (day := int(time.time()) // DAY) != self._day:
            self._day, self._spent = day, Counter()
        self.require_disk()
        most = self.settings.player_megabytes_per_day
        if self._spent[campaign, seat.key] + size > most * MEGABYTE:
            raise TooMany("allowance_spent", megabytes=most)
        self._spent[campaign, seat.key] += size
