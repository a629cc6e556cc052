"""Writing quests, which is an edit, and moving them on, which is play."""

from typing import Annotated

from pydantic import Field

from app.engine.dice.notation import Formula
from app.engine.kernel.command import Action, Command
from app.engine.kernel.events import EVERYONE, GM_ONLY, Audience
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Text, Title, Translated
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.card import Find
from app.engine.model.events.items import Rewarded
from app.engine.model.events.quests import QuestChanged, QuestDeleted, QuestWritten
from app.engine.model.party import Flag, Party
from app.engine.model.quest import Quest, Status, progress_of
from app.engine.rules.characters.scope import party_roller
from app.engine.rules.characters.vocabulary import keyed
from app.engine.rules.items.loot import Haul
from app.engine.rules.library.faults import require_faultless
from app.engine.rules.travel.commands import set_flag

MOST_REWARDS = 50


def _audience(game: Transaction, quest: Quest) -> Audience:
    return GM_ONLY if progress_of(game, quest.key).status == "hidden" else EVERYONE


def set_status(game: Transaction, quest: Quest, status: Status) -> None:
    before = progress_of(game, quest.key)
    game.put(before.but(status=status, rewarded=before.rewarded or status == "done"))
    game.emit(
        QuestChanged(quest=quest.name, text=quest.text if status == "open" else "", status=status),
        _audience(game, quest),
    )
    if status == "done" and not before.rewarded:
        reward = Haul(game, party_roller(game))
        reward.roll_money(quest.money)
        reward.roll_items(quest.items)
        reward.stash(lambda haul: Rewarded(**haul))
    if quest.flag and "done" in (status, before.status):
        # T11. Taking back "done" takes back the flag with it.
        on = status == "done"
        if on != (quest.flag in game.get(Party).flags):
            set_flag(game, quest.flag, on)
    sequel = game.find(Quest, quest.leads_to) if quest.leads_to and status == "done" else None
    if sequel and progress_of(game, sequel.key).status == "hidden":
        set_status(game, sequel, "open")


class SetQuestStatus(Action):
    """Reveal, complete, fail or hide a quest. Completing it pays its reward once and sets its flag."""

    type = "set_quest_status"
    works_in_pause = True

    quest: Key
    status: Status

    def run(self, game: Transaction) -> None:
        quest = game.get(Quest, self.quest)
        if progress_of(game, quest.key).status == self.status:
            raise Refusal("quest_unchanged", field="status")
        set_status(game, quest, self.status)


def _is_kept(old: object, new: object) -> bool:
    """A form shows a text in one language. Sent back as it was, it keeps the other too."""
    return isinstance(old, Translated) and new in old.values()


class WriteQuest(Command):
    """Add a hidden quest or, with `quest`, change the given fields of that one."""

    type = "write_quest"

    quest: Key | None = None
    name: Title
    text: Text = ""
    secret: Text = ""
    flag: Flag | None = None
    money: Formula | None = None
    items: Annotated[tuple[Find, ...], Field(max_length=MOST_REWARDS)] = ()
    leads_to: Key | None = None

    def run(self, game: Transaction) -> None:
        if self.leads_to:
            game.get(Quest, self.leads_to)
        given = self.model_dump(include=set(Quest.model_fields), exclude_unset=True)
        if self.quest is None:
            quest = game.put(Quest(key=game.new_key(Quest, "quest"), **given))
        else:
            quest = game.get(Quest, self.quest)
            changes = {
                name: value for name, value in given.items() if not _is_kept(getattr(quest, name), value)
            }
            quest = game.put(quest.revised(**changes))
        require_faultless(game, game.put(keyed(game, quest)))
        game.emit(QuestWritten(quest=quest.name), _audience(game, quest))


class DeleteQuest(Command):
    """Delete a quest. A flag that it set stays set."""

    type = "delete_quest"

    quest: Key

    def run(self, game: Transaction) -> None:
        # Its progress stays behind, so that the play which changed it can still be undone.
        quest = game.get(Quest, self.quest)
        game.remove(Quest, quest.key)
        game.emit(QuestDeleted(quest=quest.name), _audience(game, quest))
