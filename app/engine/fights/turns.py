"""Who is in the fight, and acting in one's turn."""

from app.engine.characters.character import Character
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.effects.conditions import tick_conditions
from app.engine.fights.fight import Fight, Fighter
from app.engine.game import Game
from app.engine.refusal import Refusal
from app.engine.values import Key
from app.engine.world import State


def standing(state: State) -> list[Character]:
    """The living fighters, in turn order."""
    return [state.get(Character, key) for key in state.get(Fight).order if is_standing(state, key)]


def is_contested(state: State) -> bool:
    """Both sides still stand. Once they do not, nobody takes a turn and no new round is rolled."""
    return len({character.side for character in standing(state)}) > 1


def is_standing(state: State, key: str) -> bool:
    return state.find(Fighter, key) is not None and state.get(Character, key).alive


def has_turn(state: State, key: str) -> bool:
    fight = state.find(Fight)
    return fight is not None and fight.turn == key and is_standing(state, key)


def require_turn(state: State, key: str) -> None:
    state.get(Fight)
    if not state.get(Character, key).alive:
        raise Refusal("actor_dead")
    if not has_turn(state, key):
        raise Refusal("not_your_turn")


def begin_round(game: Game) -> None:
    """Conditions may kill here, so the caller must look again at who is standing."""
    fight = game.get(Fight)
    game.put(fight.but(round=fight.round + 1))
    game.emit("round", round=fight.round + 1)
    tick_conditions(game)


def give_turn(game: Game, character: Character) -> None:
    game.put(game.get(Fight).but(turn=character.key))
    tell(game, "turn", character=character)


class TurnAction(Action):
    """Something that a fighter does in its own turn."""

    players_may = True
    acts_for = "actor"
    scope = "fight"

    actor: Key

    def run(self, game: Game) -> None:
        require_turn(game, self.actor)
        self.act(game, game.get(Character, self.actor))

    def act(self, game: Game, actor: Character) -> None:
        raise NotImplementedError


class EndTurn(TurnAction):
    """End the turn."""

    type = "end_turn"

    def act(self, game: Game, actor: Character) -> None:
        game.system.turns.end_turn(game, actor.key)


class PlayTurn(TurnAction):
    """Let the acting fighter play a sensible turn by itself."""

    type = "play_turn"

    def act(self, game: Game, actor: Character) -> None:
        game.system.turns.play_turn(game, actor.key)
