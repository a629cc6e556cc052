"""Pending decisions: who may answer one, answering it, and dropping one that has lost its point."""

from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision, Question
from app.engine.kernel.history import last_action
from app.engine.kernel.refusal import Forbidden, Invalid
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State


def pending(state: State) -> list[Decision]:
    if not state.by_key(Decision.entity):
        return []
    return sorted(state.all(Decision), key=lambda decision: (decision.asked_at, len(decision.key)))


def may_answer(state: State, seat: Seat, decision: Decision) -> bool:
    return decision.question.is_for(state, seat) if seat.role == "player" else seat.is_gm


def close_decision(game: Transaction, decision: Decision) -> None:
    """Remove it, and queue the steps that waited for it."""
    game.remove(Decision, decision.key)
    game.then(*decision.then)


def _drop_moot_decisions(game: Transaction) -> None:
    for decision in pending(game):
        if not decision.question.stands(game):
            close_decision(game, decision)


class OnDecision(Action):
    """Something done about a pending decision."""

    works_in_pause = True

    decision: Key

    def action(self, game: Transaction) -> int:
        """Undone together with what asked it, unless the GM has done something else in between."""
        asked_by = game.get(Decision, self.decision).action
        return asked_by if asked_by is not None and asked_by == last_action(game) else game.seq


class Answer(OnDecision):
    """Answer a pending decision."""

    type = "answer"
    players_may = True

    option: Key

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if not may_answer(state, seat, state.get(Decision, self.decision)):
            raise Forbidden("not_your_decision")

    def run(self, game: Transaction) -> None:
        decision = game.get(Decision, self.decision)
        if self.option not in decision.question.options:
            raise Invalid("no_option", field="option", options=", ".join(decision.question.options))
        close_decision(game, decision)
        self.deliver(game, decision.question)

    def deliver(self, game: Transaction, question: Question) -> None:
        question.answered(game, self.option)


def settle(game: Transaction) -> None:
    """Run what follows by itself from a change, which may make a question pointless and may lead on."""
    while True:
        mark = game.mark()
        for hook in (_drop_moot_decisions, *game.system.registry.after_action):
            hook(game)
            game.run_steps()
        if not game.has_changed_since(mark):
            return
