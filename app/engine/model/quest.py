"""A quest is two entities, so that undoing play never takes back the GM's later edit."""

from typing import Literal

from app.engine.dice.notation import Formula
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Find
from app.engine.model.party import Flag

Status = Literal["hidden", "open", "done", "failed"]


class Quest(Entity):
    entity = "quest"
    is_edited = True
    name: Title
    text: Text = ""
    secret: Text = ""
    # T11: set while the quest is done.
    flag: Flag | None = None
    # The reward, which goes into the stash the first time that it is done. Money is in copper.
    money: Formula | None = None
    items: tuple[Find, ...] = ()
    # The quest that finishing this one reveals.
    leads_to: Key | None = None


class QuestProgress(Entity):
    """It has its quest's key."""

    entity = "quest_progress"
    is_blank_when_absent = True
    status: Status = "hidden"
    rewarded: bool = False


def progress_of(state: State, key: str) -> QuestProgress:
    return state.find(QuestProgress, key) or QuestProgress(key=key)
