"""How the GM rules on something that the rules do not cover."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Key, Value
from app.engine.kernel.world import Entity
from app.engine.model.effect import Effects, Harder


class Terms(Value):
    # The actor's stat to roll. With none it simply works.
    check: Key | None = None
    # The target's stat, for an opposed check: the better roll wins, and a tie goes to the target.
    against: Key | None = None
    harder: Harder = 0
    # Only the GM sees the roll and its result.
    secret: StrictBool = False
    # What it takes in a fight, in what the system pays for turns with: points or actions.
    time: Annotated[int, Field(strict=True, ge=0, le=100)] = 0
    pool: Key | None = None
    cost: Count = 1
    # They fall on the target, or on the actor if there is none or they are `on` the `user`.
    effects: Effects = ()
    failure_effects: Effects = ()


class Ruling(Entity, Terms):
    """One that was kept. Every hero can use it without asking."""

    entity = "ruling"
    is_edited = True

    name: Title
    text: Text = ""
    # A `foe` is anyone of another side.
    target: Literal["foe", "ally", "self"] = "foe"
    # In steps, where both stand on a map.
    range: Count = 0
