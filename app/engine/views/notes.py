"""Notes as a seat sees them. Only the author knows who else reads one."""

from collections.abc import Callable
from functools import partial

from typing_extensions import TypedDict

from app.engine.geometry.cells import Cell
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.text import LANGUAGES, Language, Text, Translated, in_language
from app.engine.model.character import Character, Profile
from app.engine.model.events.parts import Speaker
from app.engine.model.note import Note, readable_note
from app.engine.model.party import Party
from app.engine.model.world_map import Place
from app.engine.rules.notes.links import LINK, Directory, is_address, is_unlinked
from app.engine.views.characters import Badge, badge, known
from app.engine.views.labels import Label, label
from app.engine.views.markdown import Link, Reading, Rolling, as_html
from app.engine.views.seat_view import SeatView, section


class ListedNote(TypedDict):
    key: str
    title: str
    author: Speaker
    mine: bool
    everyone: bool
    seats: tuple[str, ...]


class OpenNote(ListedNote):
    text: Text
    html: Text
    # For its author: what stands in double brackets and named nothing when it was saved.
    unlinked: list[str]
    hides_unlinked: bool
    has_secret_links: bool
    rolls_in_secret: bool


class LinkChoice(TypedDict):
    kind: str
    name: Text
    written: Text


class Linked(Label):
    """The card that a link to a place or a person opens."""

    kind: str
    text: Text
    secret: Text
    picture: str | None
    # Where a place is, if it is on the party's map.
    cell: Cell | None
    person: Badge | None
    has_sheet: bool
    # The notes that link to it.
    notes: list[Label]


def _listed(view: SeatView, note: Note) -> ListedNote:
    author, mine = view.world.find(Seat, note.author), note.author == view.seat.key
    return {
        "key": note.key,
        "title": note.title,
        "author": {"seat": note.author, "name": author.name if author else None},
        "mine": mine,
        "everyone": note.everyone,
        "seats": note.seats if view.seat.is_among([note.author]) else (),
    }


@section
def notes(view: SeatView) -> list[ListedNote]:
    """The newest first, and without their text."""
    readable = (note for note in view.world.all(Note) if note.is_read_by(view.seat))
    newest_first = sorted(readable, key=lambda note: (len(note.key), note.key), reverse=True)
    return [_listed(view, note) for note in newest_first]


def _in_each_language(write: Callable[[Language], str]) -> Text:
    written = {language: write(language) for language in LANGUAGES}
    return Translated(written) if len(set(written.values())) > 1 else written[LANGUAGES[0]]


def _rolling(seat: Seat, note: Note) -> Rolling | None:
    """A click must not tell the table what a note says that they cannot read."""
    if seat.role == "spectator":
        return None
    to = GM.key if seat.is_gm and not note.everyone else None
    return Rolling(to, with_label=note.everyone or note.author == seat.key or to is not None)


@section
def open_note(view: SeatView) -> OpenNote:
    world, seat = view.world, view.seat
    note = readable_note(world, seat, view.subject)
    own, public = Directory(world, seat), Directory(world, SPECTATOR)
    is_author, rolling = seat.is_among([note.author]), _rolling(seat, note)
    text = _in_each_language(partial(own.with_names, note))
    bracketed = dict.fromkeys(link["target"].strip() for link in LINK.finditer(note.text))
    unlinked = dict.fromkeys(link["target"].strip() for link in LINK.finditer(note.text) if is_unlinked(link))
    targets = [target for it in bracketed if is_address(it) and (target := own.find(it))]
    secrets = {it.address for it in targets if is_author and not public.find(it.address)}

    def html(language: Language) -> str:
        links = (
            Link(
                own.spelling(it, language),
                it.kind,
                it.key,
                in_language(it.name, language),
                it.address in secrets,
            )
            for it in targets
        )
        return as_html(in_language(text, language), Reading(tuple(links), rolling))

    shown = _in_each_language(html)
    return {
        **_listed(view, note),
        "text": text,
        "html": shown,
        "unlinked": list(unlinked) if is_author else [],
        "hides_unlinked": note.hides_unlinked,
        "has_secret_links": bool(secrets),
        "rolls_in_secret": bool(rolling and rolling.to) and 'class="roll"' in in_language(shown, "en"),
    }


@section
def own_note(view: SeatView) -> OpenNote | None:
    """What the editor starts from: nothing for a new note."""
    return open_note(view) if view.subject else None


@section
def link_choices(view: SeatView) -> list[LinkChoice]:
    """What the editor offers."""
    own = Directory(view.world, view.seat)
    return [
        {"kind": it.kind, "name": it.name, "written": _in_each_language(partial(own.spelling, it))}
        for it in own.targets.values()
        if it.address != f"note:{view.subject}"
    ]


@section
def linked(view: SeatView) -> Linked:
    """The subject is a link's address. What the seat does not know of is refused as what is not there."""
    world, is_gm = view.world, view.is_gm
    target = Directory(world, view.seat).targets.get(view.subject)
    if target is None or target.kind == "note":
        raise Refusal("no_link")
    mentions = (
        it
        for it in world.all(Note)
        if it.is_read_by(view.seat)
        and any(link["target"] == target.address for link in LINK.finditer(it.text))
    )
    card: Linked = {
        **label(target),
        "kind": target.kind,
        "text": "",
        "secret": "",
        "picture": None,
        "cell": None,
        "person": None,
        "has_sheet": False,
        "notes": [{"key": it.key, "name": it.title} for it in mentions],
    }
    if target.kind == "person":
        side = world.get(Character, target.key).side
        card["person"] = badge(view, target.key, known(view).get(target.key, 0))
        card["text"] = world.get(Profile, target.key).about if is_gm or side != "foes" else ""
        card["has_sheet"] = is_gm or side == "party"
        return card
    place = world.get(Place, target.key)
    card["text"], card["cell"] = place.text, place.cell if place.map == world.get(Party).map else None
    if is_gm:
        # Players see the picture on arriving.
        card["secret"], card["picture"] = place.secret, place.picture
    return card
