"""Quests as a seat knows them: a hidden one, its notes, reward and sequel are the GM's."""

from app.engine.items.cards import Card
from app.engine.quests.quest import Quest, Status, progress_of
from app.engine.values import Json
from app.engine.views import Look, section

ORDER: tuple[Status, ...] = ("open", "hidden", "done", "failed")


def _quest(look: Look, quest: Quest) -> Json:
    world = look.world
    shown = {**quest.model_dump(include={"name", "text"}), "status": progress_of(world, quest.key).status}
    if not look.seat.is_gm:
        return shown
    items = [
        {**find.model_dump(), "name": card.name}
        for find in quest.items
        if (card := world.find(Card, find.card))
    ]
    return {**quest.model_dump(), **shown, "items": items}


@section(in_view=True)
def quests(look: Look) -> list[Json]:
    shown = (_quest(look, quest) for quest in look.world.all(Quest))
    known = (quest for quest in shown if look.seat.is_gm or quest["status"] != "hidden")
    return sorted(known, key=lambda quest: ORDER.index(quest["status"]))
