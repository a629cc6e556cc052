"""Sections about the table itself: the campaign, its seats and what it waits for."""

from typing_extensions import TypedDict

from app.engine.kernel.answering import may_answer
from app.engine.kernel.answering import pending as pending_decisions
from app.engine.kernel.decisions import Decision
from app.engine.kernel.history import History
from app.engine.kernel.seats import Role, Seat
from app.engine.kernel.text import Text
from app.engine.model.campaign import Campaign, Holding
from app.engine.model.character import Character, Profile
from app.engine.model.former_seat import FormerSeat
from app.engine.rules.characters.asking import asked_character
from app.engine.rules.seats.commands import free_heroes
from app.engine.rules.visibility.characters import is_known
from app.engine.views.characters import CharacterView, characters
from app.engine.views.labels import extended
from app.engine.views.seat_view import SeatView, gm_section, section


class HoldingView(TypedDict):
    on: bool
    message: str


class CampaignView(TypedDict):
    name: Text
    system: str
    story: Text
    players_enter_dice: bool
    closed_to_new_seats: bool
    players_draw: bool
    quick_fights: bool
    gm_screen: bool


class Viewer(TypedDict):
    role: Role
    is_gm: bool


class Player(TypedDict):
    key: str
    name: str | None


class OwnSeat(Viewer, Player):
    pass


class ReadyHero(CharacterView):
    about: Text


class Awaited(TypedDict):
    kind: str
    character: str | None


class DecisionView(Awaited):
    """With the question's `details`."""

    id: str
    options: list[str]
    asked_of: str


class LastAction(TypedDict):
    command: str


@section
def holding(view: SeatView) -> HoldingView:
    """A message that is not on show is the GM's draft."""
    found = view.world.find(Holding) or Holding()
    return {"on": found.on, "message": found.message if found.on or view.is_gm else ""}


@section
def campaign(view: SeatView) -> CampaignView:
    found = view.world.get(Campaign)
    return {
        "name": found.name,
        "system": view.world.system.key,
        "story": found.story,
        "players_enter_dice": found.players_enter_dice,
        "closed_to_new_seats": found.closed_to_new_seats,
        "players_draw": found.players_draw,
        "quick_fights": found.quick_fights,
        "gm_screen": found.gm_screen,
    }


@section
def seat(view: SeatView) -> OwnSeat:
    return {"key": view.seat.key, "role": view.seat.role, "name": view.seat.name, "is_gm": view.is_gm}


@section
def viewer(view: SeatView) -> Viewer:
    """For a template that need not know which player it is, so that they share one rendering."""
    return {"role": view.role, "is_gm": view.is_gm}


@section
def seats(view: SeatView) -> list[Player]:
    players = sorted(view.world.all(Seat), key=lambda player: (len(player.key), player.key))
    return [{"key": player.key, "name": player.name} for player in players]


@gm_section
def former_seats(view: SeatView) -> list[Player]:
    return [{"key": former.key, "name": former.name} for former in view.world.all(FormerSeat)]


@section
def ready_heroes(view: SeatView) -> list[ReadyHero]:
    return [
        {**characters(view)[hero.key], "about": view.world.get(Profile, hero.key).about}
        for hero in free_heroes(view.world)
    ]


def _decision(view: SeatView, decision: Decision) -> DecisionView:
    question = decision.question
    shown: DecisionView = {
        "id": decision.key,
        "kind": question.kind,
        "options": list(question.options),
        "asked_of": question.asked_of,
        "character": asked_character(question),
    }
    return extended(shown, question.details(view.world, view.seat))


@section
def decisions(view: SeatView) -> list[DecisionView]:
    """The pending decisions that this seat may answer."""
    world = view.world
    return [
        _decision(view, found) for found in pending_decisions(world) if may_answer(world, view.seat, found)
    ]


@section
def pending(view: SeatView) -> DecisionView | None:
    return next(iter(decisions(view)), None)


@section
def waiting(view: SeatView) -> list[Awaited]:
    """The decisions that others must answer. Of the GM's and a hidden character's, only that there is one."""
    world = view.world
    shown: list[Awaited] = []
    for decision in pending_decisions(world):
        if may_answer(world, view.seat, decision):
            continue
        asked = asked_character(decision.question)
        unknown = asked is not None and not is_known(world, view.seat, world.get(Character, asked))
        private = unknown or decision.question.asked_of == "gm"
        shown.append({"kind": "gm", "character": None} if private else _decision(view, decision))
    return shown


@gm_section
def undo(view: SeatView) -> LastAction | None:
    history = view.world.find(History)
    return {"command": history.command} if history else None
