"""Letting the foes play their turns by themselves, up to a hero or a decision."""

from dataclasses import dataclass

from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character, player_of
from app.engine.model.fight import Fight
from app.engine.model.system import turns_of
from app.engine.rules.effects.triggers import has_done_much

# In one command. A round of sixty may be longer, and then the GM presses again.
MOST_TURNS = 200


@dataclass
class _Played:
    turns: int = 0


def plays_itself(state: State, character: Character) -> bool:
    """With quick fights, so does a hero whom nobody plays."""
    if character.side == "foes":
        return True
    return state.get(Campaign).quick_fights and player_of(state, character.key) is None


def play_on(game: Transaction) -> None:
    """One turn at a time, so that the fight is settled in between.

    With quick fights it waits for the players and goes on after them, until the round is over.
    """
    fight = game.find(Fight)
    if fight is None or not (fight.playing_on and fight.turn) or game.by_key(Decision.entity):
        return
    actor, played = game.get(Character, fight.turn), game.local(_Played)
    is_same_round = fight.round == fight.playing_on
    is_due = plays_itself(game, actor) and (is_same_round or actor.side == "foes")
    if is_due and played.turns < MOST_TURNS and not has_done_much(game):
        played.turns += 1
        game.put_players_dice_aside()
        turns_of(game).play_turn(game, actor.key)
    elif is_due or not (is_same_round and game.get(Campaign).quick_fights):
        game.put(fight.but(playing_on=0))


class PlayFoes(Action):
    """Foes play their turns until it is a hero's turn or someone must decide."""

    type = "play_foes"
    scope = "fight"

    def run(self, game: Transaction) -> None:
        fight = game.get(Fight)
        is_due = fight.turn and plays_itself(game, game.get(Character, fight.turn))
        if not (is_due or game.get(Campaign).quick_fights):
            raise Refusal("not_the_foes_turn")
        game.put(fight.but(playing_on=fight.round))
