"""A turn that plays itself, for a system in which a turn holds several deeds."""

from abc import abstractmethod

from app.engine.kernel.decisions import Step
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.model.character import Character
from app.engine.model.fight import has_turn, is_contested
from app.engine.model.system import turns_of
from app.engine.rules.visibility.characters import enemies_of

# A deed may cost nothing, or an effect may give back what it cost, and a turn must still end.
MOST_DEEDS = 20


class DeedByDeed(Step):
    """One deed to a step, so that triggers fire between deeds and a defender may pause the turn."""

    actor: Key
    deeds: Count = 0

    @abstractmethod
    def do_a_deed(self, game: Transaction, actor: Character, enemies: list[Character]) -> bool:
        """Returns False if there is nothing worth doing, which ends the turn."""

    def run(self, game: Transaction) -> None:
        if not has_turn(game, self.actor) or not is_contested(game):
            return
        actor = game.get(Character, self.actor)
        enemies = enemies_of(game, actor)
        # Queued first, so that a pause in the deed keeps it. Once the turn has ended it does nothing.
        game.then(self.but(deeds=self.deeds + 1))
        if not (enemies and self.deeds < MOST_DEEDS and self.do_a_deed(game, actor, enemies)):
            turns_of(game).end_turn(game, self.actor)
