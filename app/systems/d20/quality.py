"""B5, B6: the quality of a weapon or of ammunition, which adds to the quality of every hit with it."""

from functools import reduce

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key
from app.engine.model.card import Card, Item
from app.engine.model.character import Character
from app.engine.rules.characters.carrying import stowed
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.events import QualitySet


class SetQuality(Action):
    """Set the quality of every item of one card that a character holds or carries."""

    type = "set_quality"
    works_in_pause = True

    character: Key
    card: Key
    quality: Count

    def run(self, game: Transaction) -> None:
        character, card = game.get(Character, self.character), game.get(Card, self.card)
        card.require_quality(game, self.quality)
        if all(item.card != card.key for item in (*character.hands, *character.pack)):
            raise Refusal("not_carried")
        empty: tuple[Item, ...] = ()
        pack = reduce(stowed, map(self._regraded, character.pack), empty)
        game.put(character.but(hands=tuple(map(self._regraded, character.hands)), pack=pack))
        tell(
            game,
            QualitySet(character=mention(game, character), item=card.name, quality=self.quality, rule="B5"),
        )

    def _regraded(self, item: Item) -> Item:
        return item.but(quality=self.quality) if item.card == self.card else item
