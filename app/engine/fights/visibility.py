"""What the party sees on the field now, and what it remembers. The heroes share their eyes."""

from typing import TYPE_CHECKING, cast

from app.engine.fights.field import Post, field_of
from app.engine.fights.fight import Fighter, Figure, piece_of
from app.engine.fights.layout import NO_DOORS, Doors, layout_of
from app.engine.fights.sight import Mask
from app.engine.fights.walls import Ends
from app.engine.values import Cell
from app.engine.world import Draft, Entity, State

if TYPE_CHECKING:
    from app.engine.characters.character import Character


class Survivor(Post):
    """A monster as the party left it."""

    # The map's post that it woke from, if the GM did not bring it in by hand.
    post: Post | None = None


class Survey(Entity):
    """What play has done to the field of the same key. It is apart from that, so that undo restores it."""

    entity = "survey"
    # The cells ever seen, as a mask in hexadecimal, and the size of the field that it was made for.
    seen: str = "0"
    size: Cell = (0, 0)
    open_doors: tuple[Ends, ...] = ()
    # Those that were open when the party last saw them.
    left_open: tuple[Ends, ...] = ()
    # The posts whose monsters have come and gone from the map, and those who were alive when the party left.
    woken: tuple[Post, ...] = ()
    survivors: tuple[Survivor, ...] = ()
    # False for a visit made in format 1, whose monsters do not name their posts.
    has_origins: bool = False


def survey_of(state: State) -> Survey:
    key = field_of(state).key
    return state.find(Survey, key) or Survey(key=key)


def open_doors(state: State) -> Doors:
    return frozenset(survey_of(state).open_doors) if layout_of(state).doors else NO_DOORS


def party_sight(state: State) -> Mask:
    layout = layout_of(state)
    if not layout.hides:
        return layout.everything
    seen, doors = 0, open_doors(state)
    for key, piece in (*state.by_key(Fighter.entity).items(), *state.by_key(Figure.entity).items()):
        # By the entity's name, because characters ask this module whether they are seen.
        character = cast("Character | None", state.lookup("character", key))
        if character and character.alive and character.side == "party":
            seen |= layout.sight(cast(Figure, piece).cell, doors)
    return seen


def is_in_sight(state: State, key: str) -> bool:
    piece = piece_of(state, key)
    if piece is None:
        return False
    layout = layout_of(state)
    return not layout.hides or bool(party_sight(state) & layout.bit(piece.cell))


def known_cells(state: State) -> Mask:
    layout, sight = layout_of(state), party_sight(state)
    if not layout.hides:
        return sight
    survey = survey_of(state)
    return sight | (int(survey.seen, 16) if survey.size == (layout.width, layout.height) else 0)


def doors_thought_open(state: State, sight: Mask) -> Doors:
    """Those in sight as they are, and the rest as they were last seen."""
    survey, watched = survey_of(state), frozenset(layout_of(state).doors_in(sight))
    return (frozenset(survey.left_open) - watched) | (frozenset(survey.open_doors) & watched)


def remember(draft: Draft, glimpsed: Mask = 0) -> None:
    """Keep what the party sees now, and what it has `glimpsed` on its way here."""
    layout = layout_of(draft)
    if layout.hides:
        left_open = tuple(sorted(doors_thought_open(draft, party_sight(draft) | glimpsed)))
        seen, size = f"{known_cells(draft) | glimpsed:x}", (layout.width, layout.height)
        draft.put(survey_of(draft).but(seen=seen, size=size, left_open=left_open))
