"""What the engine asks of a system's turns, answered with passes and pools."""

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.preview import for_reading
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.fight import Fight, Fighter
from app.engine.model.system import InventoryPrice, turns_of
from app.engine.rules.abilities.using import CheckedAbilities
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.defence import in_stance
from app.systems.d20.events import RoundGivenUp
from app.systems.d20.options import Options, options
from app.systems.d20.passes import pass_turn, roll_initiative, spend_pass
from app.systems.d20.pools import D20Fighter, Style, has_actions
from app.systems.d20.rules import D20Rules
from app.systems.d20.tactics import Tactics, safest_stance
from app.systems.d20.views import GuardView, guards


class D20FighterView(TypedDict):
    initiative: int
    style: Style | None
    guards: list[GuardView]


class D20Turns:
    def enlist(self, game: Transaction, character: Character, cell: Cell, joined: int) -> None:
        """Those who are there at the start roll together, when the first round begins."""
        game.put(D20Fighter(key=character.key, cell=cell, joined=joined))
        fight = game.get(Fight)
        game.put(fight.but(order=(*fight.order, character.key)))
        if character.monster:
            game.put(in_stance(character, safest_stance(game, character)))
        if fight.round and character.side != "neutral":
            roll_initiative(game, [character])

    def pass_turn(self, game: Transaction) -> None:
        pass_turn(game)

    def end_turn(self, game: Transaction, actor: str) -> None:
        game.put(game.get(D20Fighter, actor).but(done=True))
        tell(game, RoundGivenUp(character=mention(game, game.get(Character, actor))))
        pass_turn(game)

    def stride(self, state: State, actor: str) -> int:
        return state.get(D20Rules).move_steps if has_actions(state, state.get(Character, actor)) else 0

    def moved(self, game: Transaction, actor: str, steps: int) -> None:
        spend_pass(game, actor)

    def paid(self, before: State, after: State, actor: str) -> Extra:
        """Whatever is done takes the pass."""
        return {}

    def usual_time(self, state: State) -> int:
        return 1

    def require_time(self, state: State, actor: str, time: int) -> None:
        if time and not has_actions(state, state.get(Character, actor)):
            raise Refusal("round_spent")

    def spend_time(self, game: Transaction, actor: str, time: int) -> None:
        if time:
            spend_pass(game, actor, time)

    def inventory_price(self, state: State) -> InventoryPrice:
        return {"rule": "B15"}

    def play_turn(self, game: Transaction, actor: str) -> None:
        game.then(Tactics(actor=actor, round=game.get(Fight).round))

    def fighter_view(self, state: State, fighter: Fighter) -> D20FighterView:
        ours, stances = state.get(D20Fighter, fighter.key), guards(state, state.get(Character, fighter.key))
        return {"initiative": ours.initiative, "style": ours.style, "guards": stances}

    def actions(self, state: State, seat: Seat, actor: str) -> Options:
        return options(for_reading(state), state.get(Character, actor))


class D20Abilities(CheckedAbilities):
    """B15: an ability takes the pass, as an item does."""

    def require_time(self, state: State, actor: str, card: Card) -> None:
        turns_of(state).require_time(state, actor, 1)

    def pay(self, game: Transaction, actor: str, card: Card) -> int:
        return 0

    def finish(self, game: Transaction, actor: str) -> None:
        spend_pass(game, actor)
