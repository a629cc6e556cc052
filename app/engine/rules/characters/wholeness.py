"""What must hold of characters after a revert."""

from collections.abc import Iterator

from app.engine.kernel.refusal import why_not
from app.engine.kernel.registry import Check, Fault
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character, Profile, belongings, everyone
from app.engine.model.monster import Monster
from app.engine.rules.characters.carrying import HANDS, require_holdable, stowed
from app.engine.rules.characters.health import set_health
from app.engine.rules.characters.stats import stat


def refitted(state: State, character: Character) -> Character:
    """With whatever no longer fits a hand or a slot in the pack."""
    hands, pack = list(character.hands), character.pack
    worn = {slot: item for slot, item in character.worn.items() if state.get(Card, item.card).slot == slot}
    loose = [item for slot, item in character.worn.items() if slot not in worn]
    while why_not(lambda: require_holdable([state.get(Card, held.card) for held in hands])):
        # What takes no hand goes first, then what takes most, then the last taken.
        needs = [state.get(Card, held.card).hands or HANDS + 1 for held in hands]
        loose.append(hands.pop(max(range(len(hands)), key=lambda place: (needs[place], place))))
    for item in loose:
        pack = stowed(pack, item)
    return character.but(hands=tuple(hands), worn=worn, pack=pack)


def refit_everyone(game: Transaction) -> None:
    """A character and the cards or rules that it lives by may now be from different times."""
    for character in everyone(game):
        character = game.put(refitted(game, character))
        if character.is_up != (character.hp > 0) or character.hp > stat(game, character, "max_hp"):
            set_health(game, character.key, character.hp if character.is_up else 0)


def _faults(state: State) -> Iterator[Fault]:
    for character in state.all(Character):
        profile = state.find(Profile, character.key)
        things = [state.find(Card, item.card) for item in belongings(character)]
        abilities = [state.find(Card, key) for key in character.abilities]
        is_whole = (
            profile is not None
            and all(card and card.type != "ability" for card in things)
            and all(card and card.type == "ability" for card in abilities)
            and (character.monster is None or state.find(Monster, character.monster))
        )
        if not is_whole:
            yield Fault("needed_by", character.key, profile.name if profile else character.key)
    for profile in state.all(Profile):
        if state.find(Character, profile.key) is None:
            yield Fault("needed_by", profile.key, profile.name)


CHARACTERS_ARE_WHOLE = Check((Character.entity, Profile.entity, Card.entity, Monster.entity), _faults)
