"""What the party has been asked to do."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.quests import EVENTS
from app.engine.model.quest import Quest, QuestProgress
from app.engine.rules.quests.commands import DeleteQuest, SetQuestStatus, WriteQuest

FEATURE = Feature(
    "quests",
    events=EVENTS,
    entities=(Quest, QuestProgress),
    commands=(SetQuestStatus, WriteQuest, DeleteQuest),
)
