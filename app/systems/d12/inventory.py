"""F5: going into the inventory in a fight, and the GM's hand on a fighter's points."""

from typing import Annotated

from pydantic import Field

from app.engine.characters.character import Character, require_plays
from app.engine.characters.telling import tell, tell_numbers
from app.engine.command import Action
from app.engine.fights.fight import Fighter
from app.engine.fights.turns import require_turn
from app.engine.game import Game
from app.engine.items.gear import holding
from app.engine.refusal import Refusal
from app.engine.seats import Seat
from app.engine.values import Key
from app.engine.world import State
from app.systems.d12.cards import held
from app.systems.d12.points import D12Fighter, spend_ap
from app.systems.d12.rules import D12Rules


def change_hands(game: Game, actor: Character, keys: tuple[str, ...]) -> None:
    changed, cost = holding(game, actor, keys), 0
    if changed.hands == actor.hands:
        raise Refusal("already_in_hand")
    if game.find(Fighter, actor.key):
        require_turn(game, actor.key)
        cost = game.get(D12Rules).inventory_ap
        spend_ap(game, actor.key, cost)
    game.put(changed)
    tell(
        game,
        "hands_changed",
        character=actor,
        cards=[card.name for card in held(game, changed)],
        ap=cost,
        rule="F5",
    )


class SetHands(Action):
    """Take these cards in hand, main hand first. In a fight it costs the price of the inventory."""

    type = "set_hands"
    players_may = True
    scope = "fight"

    actor: Key
    cards: Annotated[tuple[Key, ...], Field(max_length=10)]

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        require_plays(state, seat, self.actor)

    def run(self, game: Game) -> None:
        change_hands(game, game.get(Character, self.actor), self.cards)


class SetAp(Action):
    """Set the points that a fighter has left this round."""

    type = "set_ap"
    works_in_pause = True

    character: Key
    ap: Annotated[int, Field(strict=True, ge=0, le=1000)]

    def run(self, game: Game) -> None:
        fighter = game.get(D12Fighter, self.character)
        game.put(fighter.but(ap=self.ap))
        numbers = {"before": fighter.ap, "value": self.ap}
        tell_numbers(game, "stat_set", game.get(Character, fighter.key), numbers, stat="ap")
