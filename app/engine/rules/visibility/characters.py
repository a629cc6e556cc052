"""Which characters a seat knows of, and what they are called."""

from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text, reworded
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, everyone, owns
from app.engine.model.fight import is_standing, piece_of, standing
from app.engine.model.monster import Monster
from app.engine.model.party import Party
from app.engine.model.world_map import Place, is_unfound
from app.engine.rules.visibility.sight import is_in_sight


def _mark(state: State, character: Character) -> str:
    """A monster's number among its like. Until it is seen and gets one, the GM's starts with `?`."""
    if (
        character.kept
        and state.get(Profile, character.key).name != state.get(Monster, character.monster or "").name
    ):
        return ""
    if character.number or not character.monster:
        return f" {character.number}" if character.number > 1 else ""
    alike = [other.key for other in everyone(state) if other.monster == character.monster]
    is_needed = len(alike) > 1 and character.key in alike and not is_public(state, character)
    return f" ?{alike.index(character.key) + 1}" if is_needed else ""


def name_of(state: State, character: Character) -> Text:
    name, mark = state.get(Profile, character.key).name, _mark(state, character)
    return reworded(name, lambda written: written + mark) if mark else name


def is_public(state: State, character: Character) -> bool:
    """A foe is the GM's secret until the party sees it on the field, and a neutral until it is met."""
    if character.hidden or character.side == "party":
        return not character.hidden
    if character.side == "foes" or piece_of(state, character.key):
        return is_in_sight(state, character)
    return character.met or is_at_home(state, character)


def is_at_home(state: State, character: Character) -> bool:
    """Whether the party stands in the place where it lives."""
    home, party = state.find(Place, state.get(Profile, character.key).home or ""), state.get(Party)
    if home is None or is_unfound(state, home):
        return False
    return (home.map, home.cell) == (party.map, party.cell)


def is_around(state: State, character: Character) -> bool:
    """Whether it is where the party is, known to it or not."""
    if piece_of(state, character.key):
        return True
    if character.side != "neutral":
        return character.side == "party" and not character.absent
    has_home = state.find(Place, state.get(Profile, character.key).home or "") is not None
    return is_at_home(state, character) if has_home else not character.absent


def is_known(state: State, seat: Seat, character: Character) -> bool:
    return is_public(state, character) or owns(state, seat, character.key)


def public_character(state: State, seat: Seat, key: str) -> Character:
    """A character that the seat knows of. A hidden one is refused exactly as a missing one is."""
    character = state.get(Character, key)
    if not is_known(state, seat, character):
        raise Refusal("no_character", key=key)
    return character


def knows_of(state: State, character: Character, other: Character) -> bool:
    """Heroes know of whom the party sees. Foes are the GM's, and know of all but a hidden hero."""
    if other.key == character.key:
        return False
    return is_public(state, other) if character.side == "party" else other.side != "party" or not other.hidden


def enemies_of(state: State, character: Character) -> list[Character]:
    """The enemies on their feet that this character knows of, and so can plan against."""
    return [it for it in standing(state) if it.opposes(character) and knows_of(state, character, it)]


def chosen_target(state: State, seat: Seat, actor: Character, key: str) -> Character:
    target = public_character(state, seat, key)
    if target.key == actor.key:
        raise Refusal("target_is_self")
    if not is_standing(state, key):
        raise Refusal("target_not_fighting")
    return target
