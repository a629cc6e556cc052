"""Asking the party or one character, and standing answers, so that a fight need not wait for a player."""

from abc import abstractmethod
from typing import ClassVar

from app.engine.kernel.command import Command
from app.engine.kernel.decisions import Question
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character, Profile, player_of, plays, require_owns, travellers


class PartyQuestion(Question):
    """Any player may answer it."""

    asked_of = "party"

    def is_for(self, state: State, player: Seat) -> bool:
        return True

    def stands(self, state: State) -> bool:
        return bool(travellers(state))


class CharacterQuestion(Question):
    asked_of = "character"
    # Its first option costs nothing, so there is never a reason to choose another.
    is_free: ClassVar[bool] = False

    @property
    @abstractmethod
    def character(self) -> str: ...

    def is_for(self, state: State, player: Seat) -> bool:
        return plays(state, player, self.character)


def asked_character(question: Question) -> str | None:
    return question.character if isinstance(question, CharacterQuestion) else None


def ask_character(game: Transaction, character: Character, question: CharacterQuestion) -> None:
    """Ask, unless there is a standing answer or the character takes the first option by itself."""
    is_quick = game.get(Campaign).quick_fights and (question.is_free or not player_of(game, character.key))
    by_itself = question.options[0] if character.monster or is_quick else None
    option = game.get(Profile, character.key).standing.get(question.kind, by_itself)
    if option is not None and option in question.options:
        question.answered(game, option)
    else:
        game.ask(question)


def _options(state: State, kind: str) -> set[str]:
    """What a character can answer to this kind of decision."""
    asked = (it for it in state.system.registry.steps.values() if issubclass(it, CharacterQuestion))
    return {option for question in asked if question.kind == kind for option in question.options}


class SetStanding(Command):
    """Always answer one kind of decision with this option. With none, or with `ask`, be asked again."""

    type = "set_standing"
    players_may = True

    character: Key
    kind: Key
    option: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        require_owns(state, seat, self.character)

    def run(self, game: Transaction) -> None:
        game.get(Character, self.character)
        options = _options(game, self.kind)
        if not options or self.option not in {*options, "ask", None}:
            raise Invalid("no_option", field="option", options=", ".join(sorted(options)))
        profile = game.get(Profile, self.character)
        game.put(profile.but(standing={**profile.standing, self.kind: self.option or "ask"}))
