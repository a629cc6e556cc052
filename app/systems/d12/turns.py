"""F1, F3: turns go by Initiative, and everyone's points refill with the round."""

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.preview import for_reading
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Extra
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.combat import TurnEnded
from app.engine.model.fight import Fighter, standing
from app.engine.model.system import InventoryPrice
from app.engine.rules.characters.stats import stat
from app.engine.rules.combat.turns import give_turn, join_the_order, next_to_act
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.events import TakenOver
from app.systems.d12.options import Options, options
from app.systems.d12.points import D12Fighter, require_ap, spend_ap
from app.systems.d12.rules import D12Rules
from app.systems.d12.tactics import Tactics


def _refill_points(game: Transaction) -> None:
    for character in standing(game):
        game.put(game.get(D12Fighter, character.key).but(ap=stat(game, character, "max_ap")))


class Points(TypedDict):
    ap: int
    max_ap: int
    debt: int
    initiative: int


class D12Turns:
    def enlist(self, game: Transaction, character: Character, cell: Cell, joined: int) -> None:
        initiative, ap = stat(game, character, "initiative"), stat(game, character, "max_ap")
        join_the_order(
            game, D12Fighter(key=character.key, cell=cell, joined=joined, initiative=initiative, ap=ap)
        )

    def pass_turn(self, game: Transaction) -> None:
        if (key := next_to_act(game, _refill_points)) is None:
            return
        fighter = game.get(D12Fighter, key)
        if fighter.debt:
            game.put(fighter.but(ap=max(0, fighter.ap - fighter.debt), debt=0))
        character = game.get(Character, key)
        if character.possessed or character.taken_over:
            game.put(character.but(possessed=False, taken_over=character.possessed))
        give_turn(game, character)
        if character.possessed:
            tell(game, TakenOver(character=mention(game, character), rule="C3"))

    def end_turn(self, game: Transaction, actor: str) -> None:
        character = game.get(Character, actor)
        if character.taken_over:
            game.put(character.but(taken_over=False))
        tell(game, TurnEnded(character=mention(game, character)))
        self.pass_turn(game)

    def stride(self, state: State, actor: str) -> int:
        return state.get(D12Fighter, actor).ap // state.get(D12Rules).step_ap

    def moved(self, game: Transaction, actor: str, steps: int) -> None:
        spend_ap(game, actor, steps * game.get(D12Rules).step_ap)

    def paid(self, before: State, after: State, actor: str) -> Extra:
        return {"ap": before.get(D12Fighter, actor).ap - after.get(D12Fighter, actor).ap}

    def usual_time(self, state: State) -> int:
        return state.get(D12Rules).inventory_ap

    def require_time(self, state: State, actor: str, time: int) -> None:
        require_ap(state, actor, time)

    def spend_time(self, game: Transaction, actor: str, time: int) -> None:
        spend_ap(game, actor, min(time, game.get(D12Fighter, actor).ap))

    def inventory_price(self, state: State) -> InventoryPrice:
        return {"ap": state.get(D12Rules).inventory_ap, "rule": "F5"}

    def play_turn(self, game: Transaction, actor: str) -> None:
        game.then(Tactics(actor=actor))

    def fighter_view(self, state: State, fighter: Fighter) -> Points:
        ours = state.get(D12Fighter, fighter.key)
        max_ap = stat(state, state.get(Character, fighter.key), "max_ap")
        return {"ap": ours.ap, "max_ap": max_ap, "debt": ours.debt, "initiative": ours.initiative}

    def actions(self, state: State, seat: Seat, actor: str) -> Options:
        return options(for_reading(state), state.get(Character, actor))
