"""K4: recipes, and the party's book of them."""

from typing import Annotated

from pydantic import Field

from app.engine.values import Key
from app.engine.world import Entity


class Recipe(Entity):
    entity = "recipe"
    # In any order. A component that goes in twice is named twice.
    components: Annotated[tuple[Key, ...], Field(min_length=2, max_length=10)]
    potion: Key
    # In the party's book from the start. Any other is a secret until someone brews it.
    known: bool = False
