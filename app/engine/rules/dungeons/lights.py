"""D2: lighting a carried light, and putting it out."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.events.dungeons import LightChanged
from app.engine.model.fight import Fighter
from app.engine.rules.dungeons.handling import take_time
from app.engine.rules.exploration.doors import require_free_to_act
from app.engine.rules.items.holders import ActorAction
from app.engine.rules.visibility.sight import carried_light, lights_of
from app.engine.rules.visibility.telling import mention, tell


class SetLight(ActorAction):
    """Light a carried thing of this `card`, or with none put the light out."""

    type = "set_light"
    scope = "fight"

    card: Key | None = None

    def act(self, game: Transaction, actor: Character) -> None:
        if game.find(Fighter, actor.key):
            require_free_to_act(game, actor)
        burning = actor.lit if carried_light(game, actor) else None
        if self.card == burning:
            raise Refusal("already_lit" if burning else "not_lit")
        if self.card and self.card not in (card.key for card in lights_of(game, actor)):
            raise Refusal("gives_no_light", field="card")
        if self.card:
            take_time(game, actor)
        game.put(actor.but(lit=self.card))
        name = game.get(Card, self.card or burning or "").name
        tell(game, LightChanged(character=mention(game, actor), name=name, lit=bool(self.card)))
