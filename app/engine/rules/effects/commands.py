"""The GM's hand on health, madness and conditions, in a fight or out of one."""

from typing import Literal

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.character import Character
from app.engine.model.effect import Effect
from app.engine.model.events.effects import HandedBack
from app.engine.rules.characters.acting import ForSome
from app.engine.rules.characters.naming import resolved
from app.engine.rules.effects.applying import apply_effects
from app.engine.rules.effects.conditions import end_conditions
from app.engine.rules.visibility.telling import DiceOwner, mention, tell


class ApplyEffect(ForSome):
    """Deal damage, healing, madness or any other `effect` to `characters`, by default every traveller."""

    type = "apply_effect"
    works_in_pause = True

    effect: Effect

    def run(self, game: Transaction) -> None:
        effect = resolved(game, self.effect, "effect.")
        game.local(DiceOwner).is_gms = True
        for character in self.chosen(game):
            apply_effects(game, character.key, [effect])
        if not game.events:
            raise Refusal("no_effect")


class EndCondition(Action):
    """End a character's conditions of this `name`, or with no name all of them."""

    type = "end_condition"
    works_in_pause = True

    character: Key
    # "" stands for those that were given no name.
    name: Name | Literal[""] | None = None

    def run(self, game: Transaction) -> None:
        ending = [
            condition
            for condition in game.get(Character, self.character).conditions
            if self.name is None or condition.is_called(self.name)
        ]
        if not ending:
            raise Refusal("no_condition")
        end_conditions(game, self.character, ending.__contains__)


class HandBack(Action):
    """Give a character whose next turn was to be the GM's back to its player."""

    type = "hand_back"
    works_in_pause = True

    character: Key

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        if not (character.possessed or character.taken_over):
            raise Refusal("not_possessed")
        game.put(character.but(possessed=False, taken_over=False))
        tell(game, HandedBack(character=mention(game, character)))
