"""Meeting neutrals, talking before a fight, and leaving behind those whom the GM has not kept."""

from collections.abc import Sequence

from pydantic import StrictBool

from app.engine.geometry.cells import Cell
from app.engine.kernel.command import Action
from app.engine.kernel.events import EVERYONE, GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile
from app.engine.model.events.people import ParleyBegan, ParleyEnded
from app.engine.model.fight import Fight, piece_of
from app.engine.model.parley import Parley
from app.engine.model.party import Party
from app.engine.rules.characters.roster import remove_character
from app.engine.rules.combat.lineup import meet
from app.engine.rules.exploration.posts import take_off
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.telling import mention


def _where(state: State) -> tuple[str, Cell]:
    return state.get(Party).map, state.get(Party).cell


def _is_left_behind(state: State, character: Character) -> bool:
    is_homeless = state.get(Profile, character.key).home is None
    return character.side == "neutral" and character.is_passing and is_homeless


def _stays_lying(state: State, character: Character) -> bool:
    """One made by hand is never removed, but nobody carries it either."""
    return character.down and character.monster is None and not piece_of(state, character.key)


def follow_the_party(game: Transaction) -> None:
    """After any action: note the neutrals whom the party has seen, and drop those whom it left behind."""
    neutrals = [it for it in game.all(Character) if it.side == "neutral"]
    if not (neutrals or game.find(Parley)):
        return
    has_moved = _where(game) != _where(game.base)
    for character in neutrals:
        before = game.base.find(Character, character.key)
        if has_moved and before and _is_left_behind(game, character) and not piece_of(game, character.key):
            remove_character(game, character)
        elif has_moved and _stays_lying(game, character):
            game.put(character.but(absent=True))
        elif not character.met and (
            is_public(game, character)
            or (before and before.side == "neutral" and is_public(game.base, before))
        ):
            game.put(character.but(met=True))
    if game.find(Parley) and (
        game.find(Fight) or not talking_to(game) or (has_moved and game.base.find(Parley))
    ):
        game.remove(Parley)


def talking_to(state: State) -> list[Character]:
    """Also those whom the GM has turned into foes meanwhile."""
    parley = state.find(Parley)
    found = (state.find(Character, key) for key in (parley.characters if parley else ()))
    return [character for character in found if character and character.is_up and character.side != "party"]


def begin_parley(game: Transaction, foes: Sequence[Character], distance: int, map_key: str | None) -> None:
    """Bring an encounter's foes in as neutrals. Those who lie in wait stay hidden."""
    neutrals = [game.put(foe.but(side="neutral", met=not foe.hidden)) for foe in foes]
    game.put(Parley(characters=tuple(it.key for it in neutrals), distance=distance, battle_map=map_key))
    if seen := [mention(game, it) for it in neutrals if it.met]:
        game.emit(ParleyBegan(characters=seen))


class EndParley(Action):
    """End the talk that `talk_first` began: with a `fight`, or else those who were not kept go their way."""

    type = "end_parley"

    fight: StrictBool = False

    def run(self, game: Transaction) -> None:
        parley, others = game.get(Parley), talking_to(game)
        game.remove(Parley)
        if self.fight:
            meet(game, [game.put(it.but(side="foes")) for it in others], parley.distance, parley.battle_map)
            return
        game.emit(ParleyEnded(), EVERYONE if any(is_public(game, it) for it in others) else GM_ONLY)
        for character in others:
            if _is_left_behind(game, character):
                take_off(game, character.key)
