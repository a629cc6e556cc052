"""Standing answers, so that a fight need not wait for someone who always dodges."""

from app.engine.characters.character import Character, Profile, require_owns
from app.engine.command import Command
from app.engine.decisions import Answer
from app.engine.game import Game
from app.engine.refusal import Invalid
from app.engine.seats import Seat
from app.engine.steps import Question
from app.engine.values import Key
from app.engine.world import State


def ask_character(game: Game, character: Character, question: Question) -> None:
    """Ask, unless there is a standing answer. A bestiary monster takes the first option by itself."""
    by_itself = question.options[0] if character.monster else None
    option = game.get(Profile, character.key).standing.get(question.kind, by_itself)
    if option is not None and option in question.options:
        question.answered(game, Answer(decision="standing", option=option))
    else:
        game.ask(question)


def _options(kind: str, family: type[Question] = Question) -> set[str]:
    """What a character can answer to this kind of decision."""
    is_it = getattr(family, "kind", None) == kind and family.asked_of == "character"
    own = set(family.options) if is_it else set()
    return own.union(*(_options(kind, child) for child in family.__subclasses__()))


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

    def run(self, game: Game) -> None:
        game.get(Character, self.character)
        options = _options(self.kind)
        if not options or self.option not in {*options, "ask", None}:
            raise Invalid("no_option", field="option", options=", ".join(sorted(options)))
        profile = game.get(Profile, self.character)
        game.put(profile.but(standing={**profile.standing, self.kind: self.option or "ask"}))
