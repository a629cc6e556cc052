"""G3, G4: turns go by initiative, and each lasts until it is ended."""

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.preview import for_reading
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.events.combat import TurnEnded
from app.engine.model.fight import Fight, Fighter
from app.engine.model.system import InventoryPrice
from app.engine.rules.abilities.using import CheckedAbilities
from app.engine.rules.characters.scope import Scope
from app.engine.rules.combat.turns import give_turn, join_the_order, next_to_act
from app.engine.rules.visibility.telling import mention, tell
from app.systems.custom.allowance import CustomFighter, left_of, require_action, roll_allowances, spend
from app.systems.custom.events import InitiativeRolled
from app.systems.custom.options import Options, options
from app.systems.custom.rules import CustomRules
from app.systems.custom.tactics import Tactics

# With no limit on steps, one move still has one, since every cell in reach is sent to the browser.
LONGEST_MOVE = 30


class CustomFighterView(TypedDict):
    initiative: int


class CustomTurns:
    def enlist(self, game: Transaction, character: Character, cell: Cell, joined: int) -> None:
        formula = game.get(CustomRules).initiative
        rolled = Scope(game, character).roll(game, formula) if formula else None
        initiative = rolled.total if rolled else 0
        join_the_order(
            game, CustomFighter(key=character.key, cell=cell, joined=joined, initiative=initiative)
        )
        if rolled and rolled.rolls:
            tell(game, InitiativeRolled(character=mention(game, character), roll=rolled.told(), rule="G3"))

    def pass_turn(self, game: Transaction) -> None:
        if fighter := game.find(CustomFighter, game.get(Fight).turn or ""):
            game.put(fighter.but(spent={}))
        if (key := next_to_act(game)) is None:
            return
        roll_allowances(game, game.get(Character, key))
        give_turn(game, game.get(Character, key))

    def end_turn(self, game: Transaction, actor: str) -> None:
        tell(game, TurnEnded(character=mention(game, game.get(Character, actor))))
        self.pass_turn(game)

    def stride(self, state: State, actor: str) -> int:
        left = left_of(state, actor, "steps")
        return LONGEST_MOVE if left is None else min(left, LONGEST_MOVE)

    def moved(self, game: Transaction, actor: str, steps: int) -> None:
        spend(game, actor, "steps", steps)

    def paid(self, before: State, after: State, actor: str) -> Extra:
        """A move costs its steps."""
        return {}

    def usual_time(self, state: State) -> int:
        return 1

    def require_time(self, state: State, actor: str, time: int) -> None:
        require_action(state, actor, time)

    def spend_time(self, game: Transaction, actor: str, time: int) -> None:
        spend(game, actor, "actions", time)

    def inventory_price(self, state: State) -> InventoryPrice:
        return {"rule": "G4"}

    def play_turn(self, game: Transaction, actor: str) -> None:
        game.then(Tactics(actor=actor))

    def fighter_view(self, state: State, fighter: Fighter) -> CustomFighterView:
        return {"initiative": fighter.initiative}

    def actions(self, state: State, seat: Seat, actor: str) -> Options:
        return options(for_reading(state), seat, state.get(Character, actor))


class CustomAbilities(CheckedAbilities):
    """G4: an ability takes an action."""

    def require_time(self, state: State, actor: str, card: Card) -> None:
        require_action(state, actor)

    def pay(self, game: Transaction, actor: str, card: Card) -> int:
        spend(game, actor, "actions")
        return 0
