"""A talent is had or not. It is chosen at creation, or bought later."""

from pydantic import Field

from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Count, Key, Number
from app.engine.kernel.world import Entity, State
from app.engine.model.effect import Triggers


class Talent(Entity):
    entity = "talent"
    is_edited = True

    name: Title
    text: Text = ""
    icon: Key = "laurels"
    # In awarded points. With none, what the system asks for a talent.
    cost: Count | None = None
    bonuses: dict[Key, Number] = Field(default_factory=dict)
    triggers: Triggers = ()
    # Nobody new gets it, but those who have it keep it.
    retired: bool = False


def talents_of(state: State) -> dict[str, Talent]:
    return {talent.key: talent for talent in state.all(Talent) if not talent.retired}
