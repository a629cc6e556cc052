"""Limits on how often one may do a thing, counted across processes."""

from app.engine.kernel.refusal import Refusal
from app.play.bus import Bus


class TooMany(Refusal):
    """Past a limit on rate or on connections."""


async def require_rate(bus: Bus, key: str, per_minute: int) -> None:
    if await bus.count(key) > per_minute:
        raise TooMany("too_often", most=per_minute)
