"""What all the rooms of a process share."""

from typing import NamedTuple

from app.play.allowance import Allowance
from app.play.batch_writer import BatchWriter
from app.play.bus import Bus
from app.settings import Settings


class Services(NamedTuple):
    settings: Settings
    server_key: bytes
    writer: BatchWriter
    bus: Bus
    allowance: Allowance
