"""K6: one material and a check improve a weapon or a piece of armour, once."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card, Item
from app.engine.model.character import Character, belongings
from app.engine.model.system import sheets_of
from app.engine.rules.characters.carrying import drawn, require_carried, stowed
from app.engine.rules.items.holders import Craft, require_present, use_up, within_reach
from app.engine.rules.visibility.characters import public_character
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d12.events import Forged
from app.systems.d12.rules import D12Rules


def forgeable(state: State, owner: Character) -> list[Card]:
    """What is in use comes first."""
    plain = (item.card for item in belongings(owner) if not item.quality)
    cards = (state.get(Card, key) for key in dict.fromkeys(plain))
    return [card for card in cards if card.type in ("weapon", "armour")]


def _improved(owner: Character, better: Item) -> Character:
    plain = better.but(quality=0)
    if plain in owner.hands:
        place = owner.hands.index(plain)
        return owner.but(hands=(*owner.hands[:place], better, *owner.hands[place + 1 :]))
    if plain in owner.worn.values():
        return owner.but(worn={slot: better if item == plain else item for slot, item in owner.worn.items()})
    return owner.but(pack=stowed(drawn(owner.pack, plain.card, quality=0)[1], better))


class Forge(Craft):
    """Spend a material on a weapon or armour of the smith's own, or of the hero named as `owner`."""

    type = "forge"

    card: Key
    material: Key
    owner: Key | None = None

    def act(self, game: Transaction, actor: Character) -> None:
        owner = public_character(game, game.seat, self.owner or actor.key)
        require_present(owner)
        card = next((card for card in forgeable(game, owner) if card.key == self.card), None)
        if card is None:
            raise Refusal("not_forgeable", field="card")
        require_carried(within_reach(game, actor), self.material, 1)
        material = game.get(Card, self.material)
        if material.type != "material":
            raise Refusal("not_a_material", field="material")
        use_up(game, actor.key, material.key)
        success = sheets_of(game).check(game, game.get(Character, actor.key), "smithing", "K6").success
        bonus = game.get(D12Rules).smithing_bonus
        if success:
            game.put(_improved(game.get(Character, owner.key), Item(card=card.key, quality=bonus)))
        tell(
            game,
            Forged(
                character=mention(game, actor),
                owner=mention(game, owner),
                success=success,
                card=card.name,
                improves=card.type,
                material=material.name,
                bonus=bonus,
                rule="K6",
            ),
        )
