"""Events of quests."""

from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.model.quest import Status


class QuestChanged(Event):
    type = "quest_changed"

    quest: AnyText
    text: AnyText
    status: Status


class QuestWritten(Event):
    type = "quest_written"

    quest: AnyText


class QuestDeleted(Event):
    type = "quest_deleted"

    quest: AnyText


EVENTS = (QuestChanged, QuestWritten, QuestDeleted)
