"""Who is in the fight, and acting in one's turn."""

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.character import Character
from app.engine.model.events.combat import RoundBegan, TurnBegan
from app.engine.model.fight import Fight, require_turn
from app.engine.model.system import turns_of
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.effects.conditions import tick_conditions
from app.engine.rules.visibility.telling import mention, tell


def begin_round(game: Transaction) -> None:
    """Conditions may kill here, so the caller must look again at who is standing."""
    fight = game.get(Fight)
    game.put(fight.but(round=fight.round + 1))
    game.emit(RoundBegan(round=fight.round + 1))
    tick_conditions(game)


def give_turn(game: Transaction, character: Character) -> None:
    game.put(game.get(Fight).but(turn=character.key))
    tell(game, TurnBegan(character=mention(game, character)))


class TurnAction(PlayersAction):
    """Something that a fighter does in its own turn."""

    scope = "fight"

    actor: Key

    def run(self, game: Transaction) -> None:
        require_turn(game, self.actor)
        self.act(game, game.get(Character, self.actor))

    def act(self, game: Transaction, actor: Character) -> None:
        raise NotImplementedError


class EndTurn(TurnAction):
    """End the turn."""

    type = "end_turn"

    def act(self, game: Transaction, actor: Character) -> None:
        turns_of(game).end_turn(game, actor.key)


class PlayTurn(TurnAction):
    """Let the acting fighter play a sensible turn by itself."""

    type = "play_turn"

    def act(self, game: Transaction, actor: Character) -> None:
        turns_of(game).play_turn(game, actor.key)
