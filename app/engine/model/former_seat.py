"""What is kept of a removed player, so that the seat can be given back."""

from app.engine.kernel.text import Name
from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity


class FormerSeat(Entity):
    """It has the seat's key, which the player's notes and whispers still name."""

    entity = "former_seat"
    is_edited = True

    name: Name
    heroes: tuple[Key, ...] = ()
