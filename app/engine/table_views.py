"""Sections about the table itself: the campaign, its seats, what it waits for, and undo."""

from app.engine.campaign import Campaign
from app.engine.characters.character import Character, Profile, is_known
from app.engine.decisions import may_answer
from app.engine.decisions import pending as pending_decisions
from app.engine.history import History
from app.engine.seating import free_heroes
from app.engine.seats import Seat
from app.engine.steps import Decision
from app.engine.values import Json
from app.engine.views import Look, section


@section(in_view=True)
def campaign(look: Look) -> Json:
    found = look.world.get(Campaign)
    return {
        "name": found.name,
        "system": look.world.system.key,
        "story": found.story,
        "players_enter_dice": found.players_enter_dice,
        "closed_to_new_seats": found.closed_to_new_seats,
    }


@section(in_view=True)
def seat(look: Look) -> Json:
    return {"key": look.seat.key, "role": look.seat.role, "name": look.seat.name, "is_gm": look.seat.is_gm}


@section(in_view=True)
def seats(look: Look) -> list[Json]:
    players = sorted(look.world.all(Seat), key=lambda player: (len(player.key), player.key))
    return [{"key": player.key, "name": player.name} for player in players]


@section()
def ready_heroes(look: Look) -> list[Json]:
    return [
        {**look["characters"][hero.key], "about": look.world.get(Profile, hero.key).about}
        for hero in free_heroes(look.world)
    ]


def _decision(look: Look, decision: Decision) -> Json:
    question = decision.question
    return {
        "id": decision.key,
        "kind": question.kind,
        "options": list(question.options),
        "asked_of": question.asked_of,
        "character": question.character,
        **question.details(look.world, look.seat),
    }


@section(in_view=True)
def decisions(look: Look) -> list[Json]:
    """Those that this seat may answer."""
    world = look.world
    return [
        _decision(look, found) for found in pending_decisions(world) if may_answer(world, look.seat, found)
    ]


@section(in_view=True)
def pending(look: Look) -> Json | None:
    return next(iter(look["decisions"]), None)


@section(in_view=True)
def waiting(look: Look) -> list[Json]:
    """Those that others must answer. Of the GM's own, and of a hidden character's, only that there is one."""
    world, shown = look.world, []
    for decision in pending_decisions(world):
        if may_answer(world, look.seat, decision):
            continue
        asked = decision.question.character
        unknown = asked is not None and not is_known(world, look.seat, world.get(Character, asked))
        private = unknown or decision.question.asked_of == "gm"
        shown.append({"kind": "gm", "character": None} if private else _decision(look, decision))
    return shown


@section(in_view=True, gm_only=True)
def undo(look: Look) -> Json | None:
    history = look.world.find(History)
    return {"command": history.command} if history else None
