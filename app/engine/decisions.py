"""Who may answer a pending decision, and answering it."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.characters.character import plays
from app.engine.command import Action
from app.engine.game import Game
from app.engine.history import last_action
from app.engine.refusal import Forbidden, Invalid
from app.engine.seats import Seat
from app.engine.steps import Decision
from app.engine.values import Key
from app.engine.world import State


def pending(state: State) -> list[Decision]:
    return sorted(state.all(Decision), key=lambda decision: (decision.asked_at, len(decision.key)))


def may_answer(state: State, seat: Seat, decision: Decision) -> bool:
    question = decision.question
    if seat.role != "player":
        return seat.is_gm
    if question.character is not None:
        return plays(state, seat, question.character)
    return question.asked_of == "party"


def drop_moot_decisions(game: Game) -> None:
    for decision in pending(game):
        if not decision.question.stands(game):
            game.remove(Decision, decision.key)
            game.then(*decision.then)


class Answer(Action):
    """Answer a pending decision."""

    type = "answer"
    players_may = True
    works_in_pause = True

    decision: Key
    option: Key
    fed: Annotated[tuple[Key, ...], Field(max_length=200)] | None = None
    keep: StrictBool = False

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if not may_answer(state, seat, state.get(Decision, self.decision)):
            raise Forbidden("not_your_decision")

    def action(self, game: Game) -> int:
        """Undone together with what asked it, unless the GM has done something else in between."""
        asked_by = game.get(Decision, self.decision).action
        return asked_by if asked_by is not None and asked_by == last_action(game) else game.seq

    def run(self, game: Game) -> None:
        decision = game.get(Decision, self.decision)
        if self.option not in decision.question.options:
            raise Invalid("no_option", field="option", options=", ".join(decision.question.options))
        game.remove(Decision, decision.key)
        game.then(*decision.then)
        decision.question.answered(game, self)
