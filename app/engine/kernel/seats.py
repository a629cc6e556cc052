"""Who sits at the table. Links and tokens are no business of the rules."""

from collections.abc import Collection
from typing import Literal

from app.engine.kernel.text import Name
from app.engine.kernel.world import Entity

Role = Literal["gm", "player", "spectator"]


class Seat(Entity):
    """Only players' seats are stored. Every campaign has the two below."""

    entity = "seat"
    is_edited = True
    role: Role = "player"
    name: Name | None = None

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def is_among(self, keys: Collection[str]) -> bool:
        """Whether it may know what only these seats may."""
        return self.key in keys


# What the GM is called in the interface and in whispers.
NAMES_OF_THE_GM = ("gm", "game master", "гм", "мастер", "мастеру")

GM = Seat(key="gm", role="gm")
SPECTATOR = Seat(key="watch", role="spectator")
