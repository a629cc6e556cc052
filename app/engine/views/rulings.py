"""What a character can try beyond the rules: the kept rulings, and whom an idea can be aimed at."""

from typing_extensions import TypedDict

from app.engine.kernel.preview import Offer, for_reading, preview
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.character import Character, everyone, plays
from app.engine.model.fight import has_turn
from app.engine.model.ruling import Ruling
from app.engine.model.system import CheckOdds, sheets_of
from app.engine.rules.rulings.commands import UseRuling, may_aim_at
from app.engine.rules.visibility.characters import is_around
from app.engine.rules.visibility.knowledge import as_known_to
from app.engine.rules.visibility.line_of_fire import gap_between
from app.engine.views.characters import Badge, badge, known
from app.engine.views.labels import Label, label
from app.engine.views.seat_view import SeatView, section


class RulingAim(Offer):
    target: str | None
    # None for one that is opposed or secret, whose odds would tell too much.
    check: CheckOdds | None


class RulingOption(Label):
    time: int
    aims: list[RulingAim]


class Improvising(TypedDict):
    actor: str
    target: str | None
    # Those whom the seat may try something with, and those around them.
    actors: list[Badge]
    targets: list[Badge]
    rulings: list[RulingOption]


def _aim(state: State, seat: Seat, actor: Character, ruling: Ruling, target: str | None) -> RulingAim:
    named: Json = {"target": target} if target else {}
    tried = preview(state, seat, UseRuling(actor=actor.key, ruling=ruling.key, **named))
    skill = None if ruling.against or ruling.secret or tried.why_not else ruling.check
    odds = sheets_of(state).odds(state, actor, skill, ruling.harder) if skill else None
    return {**tried.offered(), "target": target, "check": odds}


def ruling_options(state: State, seat: Seat, actor: Character) -> list[RulingOption]:
    """`state` is what the seat knows. Of those out of range only the nearest is tried, for its reason."""
    shown: list[RulingOption] = []
    state = for_reading(state)
    for ruling in state.all(Ruling):
        gaps = {
            it.key: gap_between(state, actor, it) or 0
            for it in everyone(state)
            if may_aim_at(state, actor, ruling, it)
        }
        nearest = sorted(gaps, key=gaps.__getitem__) if ruling.target != "self" else []
        targets = [key for key in nearest if gaps[key] <= ruling.range] or nearest[:1]
        aims = [_aim(state, seat, actor, ruling, key) for key in targets or (None,)]
        shown.append({**label(ruling), "time": ruling.time, "aims": aims})
    return shown


@section
def improvising(view: SeatView) -> Improvising | None:
    """The subject is `actor/target`. With no actor it is whoever has the turn, or the seat's first hero."""
    world, seen = view.world, known(view)
    around = [it for it in everyone(world) if it.key in seen and it.alive and is_around(world, it)]
    actors = [it for it in around if it.is_up and plays(world, view.seat, it.key)]
    if not actors:
        return None
    named, _, target = view.subject.partition("/")
    actor = min(actors, key=lambda it: (it.key != named, it.key == target, not has_turn(world, it.key)))
    around.sort(key=lambda it: (it.side == actor.side, gap_between(world, actor, it) or 0))
    return {
        "actor": actor.key,
        "target": target if target in seen and target != actor.key else None,
        "actors": [badge(view, it.key, seen[it.key]) for it in actors],
        "targets": [badge(view, it.key, seen[it.key]) for it in around if it is not actor],
        "rulings": ruling_options(as_known_to(world, view.seat), view.seat, actor),
    }
