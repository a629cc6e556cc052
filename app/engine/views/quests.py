"""Quests as a seat knows them: a hidden one, its notes, reward and sequel are the GM's."""

from app.engine.kernel.values import Json
from app.engine.model.card import Card
from app.engine.model.quest import Quest, Status, progress_of
from app.engine.views.seat_view import SeatView, section

ORDER: tuple[Status, ...] = ("open", "hidden", "done", "failed")


def _quest(view: SeatView, quest: Quest) -> Json:
    world = view.world
    shown = {**quest.model_dump(include={"name", "text"}), "status": progress_of(world, quest.key).status}
    if not view.is_gm:
        return shown
    items = [
        {**find.model_dump(), "name": card.name}
        for find in quest.items
        if (card := world.find(Card, find.card))
    ]
    return {**quest.model_dump(), **shown, "items": items}


@section
def quests(view: SeatView) -> list[Json]:
    shown = (_quest(view, quest) for quest in view.world.all(Quest))
    known = (quest for quest in shown if view.is_gm or quest["status"] != "hidden")
    return sorted(known, key=lambda quest: ORDER.index(quest["status"]))
