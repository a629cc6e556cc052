"""What doors and chests share, and the rules by which heroes search, pick, force and disarm."""

from typing import Annotated

from pydantic import Field, StrictBool, StringConstraints

from app.engine.kernel.values import Key, Value
from app.engine.model.campaign import RuleSet
from app.engine.model.effect import Harder

# The key of a stat, or "" for none.
StatKey = Annotated[str, StringConstraints(max_length=64)]


class DungeonRules(RuleSet):
    entity = "dungeon_rules"
    names_stats = ("search_with", "pick_with", "force_with", "disarm_with")

    search_with: StatKey = ""
    search_cells: Annotated[int, Field(strict=True, ge=1, le=20)] = 3
    pick_with: StatKey = ""
    force_with: StatKey = ""
    disarm_with: StatKey = ""
    round_steps: Annotated[int, Field(strict=True, ge=1, le=100)] = 6


class Lock(Value):
    locked: StrictBool = False
    # The thing that opens it, if the party has one.
    card: Key | None = None
    key_only: StrictBool = False
    pick_harder: Harder = 0
    force_harder: Harder = 0
