"""The numbers on a sheet, which are the campaign's own to add to and change."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field, model_validator

from app.engine.dice.notation import OptionalFormula
from app.engine.dice.parser import parse
from app.engine.dice.tree import pools
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Key
from app.engine.kernel.world import Entity, State

Group = Literal["attribute", "skill", "derived", "pool"]
GROUPS: tuple[Group, ...] = get_args(Group)

MOST_IN_A_STAT = 1_000_000
# The highest attribute or skill, where neither it nor its system sets a limit.
MOST_CHOSEN = 1000
StatNumber = Annotated[int, Field(strict=True, ge=-MOST_IN_A_STAT, le=MOST_IN_A_STAT)]


class Stat(Entity):
    entity = "stat"
    is_edited = True

    name: Title
    text: Text = ""
    icon: Key = "rolling-dices"
    group: Group = "skill"
    # Among the others of its group, from 1.
    place: Count = 0
    # A derived value, or how much a pool holds.
    formula: OptionalFormula = None
    # With none, what the system gives its group.
    lowest: StatNumber | None = None
    highest: StatNumber | None = None
    default: StatNumber | None = None
    # Whether a check can be made with it. None can with a pool.
    rollable: bool = True
    refills: Literal["day", "fight", "never"] = "day"
    # It is on no sheet, but characters keep their values for the day that it comes back.
    retired: bool = False

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.formula and self.group not in ("derived", "pool"):
            raise ValueError(Invalid("stat_takes_no_formula", field="formula"))
        if self.formula and pools(parse(self.formula)):
            raise ValueError(Invalid("stat_holds_no_dice", field="formula"))
        return self


class Limits(NamedTuple):
    lowest: int
    highest: int
    default: int


def stats_of(state: State) -> Mapping[str, Stat]:
    """The stats that are not retired, in the order of a sheet."""

    def in_order(state: State) -> dict[str, Stat]:
        ordered = sorted(state.all(Stat), key=lambda stat: (GROUPS.index(stat.group), stat.place))
        return {stat.key: stat for stat in ordered if not stat.retired}

    return state.kept(stats_of, (Stat,), in_order)


def in_group(state: State, group: Group) -> list[str]:
    return [key for key, stat in stats_of(state).items() if stat.group == group]


def stat_title(state: State, key: str) -> Text:
    stat = state.find(Stat, key)
    return stat.name if stat else key
