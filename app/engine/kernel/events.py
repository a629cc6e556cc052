"""What happened, as data. It becomes a sentence in the reader's language only when it is shown."""

from app.engine.kernel.seats import GM, Seat
from app.engine.kernel.values import Json, Value

# The keys of the seats that hear an event, or None for everyone.
Audience = tuple[str, ...] | None
EVERYONE: Audience = None
GM_ONLY: Audience = (GM.key,)


class Event(Value):
    type: str
    data: Json
    audience: Audience = EVERYONE
    # Fields that only the GM gets, such as a foe's health in a public blow.
    secret: Json | None = None

    def heard_by(self, seat: Seat) -> bool:
        return self.audience is None or seat.is_among(self.audience)

    def told_to(self, seat: Seat) -> Json:
        secret = self.secret if seat.is_gm and self.secret else {}
        private = {} if self.audience is None else {"private": True}
        return {"type": self.type, **self.data, **secret, **private}
