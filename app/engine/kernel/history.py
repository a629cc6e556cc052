"""What each Undo and Redo would take back next.

A track is one such pair of buttons: the table's, or one seat's on one screen. Only the top of a track is
stored. The entry that put it there holds the one before, so the journal is the stack.
"""

from collections.abc import Iterable, Sequence
from typing import ClassVar, cast

from app.engine.kernel.command import Command
from app.engine.kernel.events import Event, Logged
from app.engine.kernel.journal import Entry, undone
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import AnyText, Text, reworded
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Value
from app.engine.kernel.world import Change, Entity, State

PLAY = ""
MOST_REDOS = 50


class Done(Value):
    """An entry as a button names it."""

    seq: int
    command: str
    subject: AnyText | None = None


class History(Entity):
    """The last action of play that stands."""

    entity = "history"
    scope: ClassVar[str | None] = "history"

    action: int
    command: str
    subject: AnyText | None = None

    @property
    def done(self) -> Done:
        return Done(seq=self.action, command=self.command, subject=self.subject)


class ScreenHistory(History):
    """The same for a screen. Its key is the seat's and the screen's, as in `gm/library`."""

    entity = "screen_history"
    scope = None


class Redo(Entity):
    """The reverts on a track since its last new step, the latest last."""

    entity = "redo"

    reverts: tuple[Done, ...]


class Retraction(Entity):
    """The last action that the table saw, if it was a player's and they may take it back, or just have."""

    entity = "retraction"

    seat: str
    done: Done
    screen: str | None
    is_undone: bool = False


BOOKKEEPING = frozenset(kind.entity for kind in (History, ScreenHistory, Redo, Retraction))


class Reverted(Event):
    action: int
    command: str
    # Who did it, if not the GM.
    player: str | None = None
    # What the GM's step was about, since its own line may be an hour back.
    about: AnyText | None = None

    def secrets(self) -> tuple[str, ...]:
        return () if self.player else ("command", "about")


class Undone(Reverted):
    type = "undone"


class Redone(Reverted):
    type = "redone"


def last_action(state: State) -> int | None:
    history = state.find(History)
    return history.action if history else None


def track_of(seat: Seat, screen: str) -> str:
    return f"{seat.key}/{screen}"


def kind_of(track: str) -> type[History]:
    return History if track == PLAY else ScreenHistory


def reverts_on(state: State, track: str) -> tuple[Done, ...]:
    redo = state.find(Redo, track)
    return redo.reverts if redo else ()


def substance(changes: Iterable[Change]) -> list[Change]:
    """The changes to the game itself, without those to what Undo and Redo would do next."""
    return [change for change in changes if change.entity not in BOOKKEEPING]


def subject_of(events: Sequence[Logged], changes: Iterable[Change], *, is_play: bool) -> Text | None:
    """Whom an action is about, or the first thing that an edit changed and how many more of its kind."""
    if is_play:
        return events[0].event.subject() if events else None
    made_or_removed_first = sorted(changes, key=lambda change: bool(change.before and change.after))
    things = filter(None, (change.before or change.after for change in made_or_removed_first))
    named = [thing for thing in things if thing.is_edited and thing.called()]
    names = list(filter(None, (thing.called() for thing in named if thing.entity == named[0].entity)))
    if len(names) > 1:
        return reworded(names[0], lambda name: f"{name} +{len(names) - 1}")
    return names[0] if names else None


def subject_for(seat: Seat, events: Iterable[Logged]) -> Text | None:
    """Whom an action is about, as far as a player heard."""
    return next((logged.event.subject() for logged in events if logged.heard_by(seat)), None)


def push(game: Transaction, track: str, done: Done) -> None:
    kind = kind_of(track)
    if (top := game.find(kind, track)) is None or top.action != done.seq:
        game.put(kind(key=track, action=done.seq, command=done.command, subject=done.subject))


def reveals(events: Iterable[Logged], changes: Iterable[Change]) -> bool:
    """Whether the players learnt something that they could not unlearn."""
    return any(logged.event.reveals for logged in events) or any(
        change.after and change.after.reveals(change.before) for change in changes
    )


def record(game: Transaction, command: Command, changes: Sequence[Change]) -> None:
    """Put a command that has just run on its tracks."""
    is_play, screen = game.action is not None, command.screen(game)
    tracks = [PLAY] if is_play else []
    if screen and changes and (game.seat.is_gm or not is_play):
        tracks.append(track_of(game.seat, screen))
    subject = subject_of(game.events, changes, is_play=is_play) if tracks else None
    for track in tracks:
        push(game, track, Done(seq=game.action or game.seq, command=command.type, subject=subject))
        game.remove(Redo, track)
    # A secret action leaves a player's button alone, or the button would tell of it.
    if is_play and (not game.seat.is_gm or any(logged.audience is None for logged in game.events)):
        game.remove(Retraction)
        if not (game.seat.is_gm or game.dice.rolls or reveals(game.events, changes)):
            done = Done(seq=game.seq, command=command.type, subject=subject_for(game.seat, game.events))
            game.put(Retraction(seat=game.seat.key, done=done, screen=screen))


def tracks_of(entry: Entry) -> list[str]:
    return [change.key for change in entry.changes if isinstance(change.after, History)]


def pop(game: Transaction, track: str, step: Sequence[Entry]) -> None:
    """If this step is on top, put there the last one before it that still stands."""
    kind, until = kind_of(track), game.seq
    top = game.find(kind, track)
    if top is None or top.action != step[0].seq:
        return
    while top is not None:
        until, top = _below(step, track, until)
        if top is None or top.action not in undone(step := game.past.step(top.action), step):
            break
    game.replace(kind.entity, track, top)


def _below(step: Sequence[Entry], track: str, until: int) -> tuple[int, History | None]:
    """When the step was last put on the track before `until`, and what was on top until then."""
    for entry in reversed(step):
        for _, key, before, after in entry.changes if entry.seq < until else ():
            if isinstance(after, History) and (key, after.action) == (track, entry.step):
                return entry.seq, cast("History | None", before)
    return 0, None
