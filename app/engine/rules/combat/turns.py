"""Who is in the fight, and acting in one's turn."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter
from typing import TypeVar

from app.engine.kernel.preview import Offer
from app.engine.kernel.refusal import Refusal, why_not
from app.engine.kernel.registry import Hook
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.battle_map import current_map
from app.engine.model.card import Card
from app.engine.model.character import Character, is_barred
from app.engine.model.events.combat import RoundBegan, TurnBegan
from app.engine.model.fight import (
    Fight,
    Fighter,
    is_contested,
    is_standing,
    require_turn,
    standing,
    takes_turns,
    taking_turns,
)
from app.engine.model.system import turns_of
from app.engine.rules.characters.acting import PlayersAction
from app.engine.rules.characters.hiding import reveal
from app.engine.rules.effects.conditions import tick_conditions
from app.engine.rules.effects.passing_time import rounds_held, wait_until_free
from app.engine.rules.effects.triggers import fire_for_each
from app.engine.rules.exploration.visits import look_around
from app.engine.rules.visibility.line_of_fire import steps_to
from app.engine.rules.visibility.telling import mention, tell


def begin_round(game: Transaction, refill: Hook | None = None) -> None:
    """Conditions and triggers may kill here, so the caller must look again at who is standing."""
    fight = game.get(Fight)
    game.put(fight.but(round=fight.round + 1, turn=None))
    game.emit(RoundBegan(round=fight.round + 1))
    tick_conditions(game)
    # Before the triggers, or it would wipe out what they give and take.
    if refill:
        refill(game)
    fire_for_each(game, "round_start", standing(game))


def give_turn(game: Transaction, character: Character) -> None:
    game.put(game.get(Fight).but(turn=character.key))
    tell(game, TurnBegan(character=mention(game, character)))
    fire_for_each(game, "turn_start", [character])


def close_turn(game: Transaction) -> bool:
    """Before the turn passes on. Returns whether there is still a fight to pass it on in."""
    turn = game.get(Fight).turn
    fire_for_each(game, "turn_end", [game.get(Character, turn)] if turn and is_standing(game, turn) else [])
    return is_contested(game)


def join_the_order(game: Transaction, fighter: Fighter) -> None:
    """F1: by initiative. On a tie the party goes first, then whoever joined first."""

    def place(key: str) -> tuple[int, bool, int]:
        other = game.find(Fighter, key) or fighter
        return -other.initiative, game.get(Character, key).side != "party", other.joined

    fight = game.get(Fight)
    game.put(fighter)
    game.put(fight.but(order=tuple(sorted((*fight.order, fighter.key), key=place))))


def next_to_act(game: Transaction, refill: Hook | None = None) -> str | None:
    """Close the turn and say who is next, for a system in which everyone has one turn in a round.

    After the last fighter it begins a new round. Returns None if the fight is decided on the way.
    """
    if not close_turn(game):
        return None
    fight = game.get(Fight)
    for key in fight.order[fight.order.index(fight.turn) + 1 :] if fight.turn else ():
        if takes_turns(game, key):
            return key
    begin_round(game, refill)
    return taking_turns(game)[0].key if is_contested(game) else None


def stride_of(state: State, key: str) -> int:
    """How many steps the fighter can take now."""
    return 0 if is_barred(state.get(Character, key), "moving") else turns_of(state).stride(state, key)


def give_away(game: Transaction, actor: Character) -> None:
    """Whoever strikes is hidden no longer, not even by the dark."""
    if current_map(game).dark:
        game.put(game.get(Fighter, actor.key).but(given_away=True))
        look_around(game)
    reveal(game, actor.key)


def take_aim_at(game: Transaction, actor: Character, target: Character) -> None:
    """The map shows whom an attacker is after."""
    give_away(game, actor)
    if (fighter := game.get(Fighter, actor.key)).target != target.key:
        game.put(fighter.but(target=target.key))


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
    """End the turn. Outside a fight, wait out what keeps the actor from moving or acting for some rounds."""

    type = "end_turn"

    def run(self, game: Transaction) -> None:
        actor = None if game.find(Fight) else game.find(Character, self.actor)
        if actor and rounds_held(actor):
            wait_until_free(game, actor)
        else:
            super().run(game)

    def act(self, game: Transaction, actor: Character) -> None:
        turns_of(game).end_turn(game, actor.key)


class PlayTurn(TurnAction):
    """Let the acting fighter play a sensible turn by itself."""

    type = "play_turn"

    def act(self, game: Transaction, actor: Character) -> None:
        turns_of(game).play_turn(game, actor.key)


def opponents(state: State, actor: Character) -> list[tuple[int, Character]]:
    """The enemies on their feet, each with the steps to it, the nearest first."""
    others = [(steps_to(state, actor, it), it) for it in standing(state) if it.opposes(actor)]
    return sorted(others, key=itemgetter(0))


def attack_offers(
    state: State, attack: TurnAction, require: Callable[[Character], object]
) -> Callable[[Character], Offer]:
    """The same attack on each target. To ask the command's own check is much quicker than to preview it."""
    sent, out_of_turn = attack.as_sent(), why_not(partial(require_turn, state, attack.actor))
    return lambda target: {
        "command": {**sent, "target": target.key},
        "why_not": out_of_turn or why_not(partial(require, target)),
    }


CardT = TypeVar("CardT", bound=Card)


class AttackAction(TurnAction):
    """For a system in which an attack is made with one weapon."""

    target: Key
    weapon: Key | None = None

    def chosen(self, held: Iterable[CardT]) -> CardT:
        weapon = next((card for card in held if self.weapon in (None, card.key)), None)
        if weapon is None:
            raise Refusal("not_in_hand")
        return weapon
