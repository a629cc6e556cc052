"""Quests as a seat knows them: a hidden one, its notes, reward and sequel are the GM's."""

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.model.card import Card
from app.engine.model.quest import Quest, Status, progress_of
from app.engine.views.seat_view import SeatView, section

ORDER: tuple[Status, ...] = ("open", "hidden", "done", "failed")


class Reward(TypedDict):
    card: str
    name: Text
    count: str
    quality: int
    chance: int


class QuestView(TypedDict):
    name: Text
    text: Text
    status: Status


class WholeQuest(QuestView):
    key: str
    secret: Text
    flag: str | None
    money: str | None
    items: list[Reward]
    leads_to: str | None


def _quest(view: SeatView, quest: Quest) -> QuestView:
    world = view.world
    shown: QuestView = {
        "name": quest.name,
        "text": quest.text,
        "status": progress_of(world, quest.key).status,
    }
    if not view.is_gm:
        return shown
    items: list[Reward] = [
        {
            "card": find.card,
            "count": find.count,
            "quality": find.quality,
            "chance": find.chance,
            "name": card.name,
        }
        for find in quest.items
        if (card := world.find(Card, find.card))
    ]
    return WholeQuest(
        **shown,
        key=quest.key,
        secret=quest.secret,
        flag=quest.flag,
        money=quest.money,
        items=items,
        leads_to=quest.leads_to,
    )


@section
def quests(view: SeatView) -> list[QuestView]:
    shown = (_quest(view, quest) for quest in view.world.all(Quest))
    known = (quest for quest in shown if view.is_gm or quest["status"] != "hidden")
    return sorted(known, key=lambda quest: ORDER.index(quest["status"]))
