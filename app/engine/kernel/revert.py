"""Taking back any entry by restoring what it replaced. Nobody writes an inverse by hand."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Command
from app.engine.kernel.events import EVERYONE, Audience
from app.engine.kernel.history import (
    MOST_REDOS,
    PLAY,
    Done,
    History,
    Redo,
    Redone,
    Retraction,
    Undone,
    last_action,
    pop,
    push,
    reveals,
    reverts_on,
    subject_for,
    subject_of,
    substance,
    tracks_of,
)
from app.engine.kernel.journal import Entry, undone
from app.engine.kernel.merging import Merger
from app.engine.kernel.refusal import Forbidden, Refusal
from app.engine.kernel.registry import Registry
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Positive
from app.engine.kernel.wholeness import make_whole
from app.engine.kernel.world import Change, Entity, State


def is_personal(registry: Registry, entry: Entry) -> bool:
    """The GM's export blanks such an entry's command, which no registry then knows."""
    command = registry.commands.get(entry.command["type"])
    return command is None or command.is_personal


def is_seen_by(registry: Registry, seat: Seat, entry: Entry, original: Entry) -> bool:
    """`original` is the first entry of its step."""
    if entry.seat == seat.key or any(logged.heard_by(seat) for logged in entry.events):
        return True
    return seat.is_gm and bool(entry.changes) and not is_personal(registry, original)


def _net(entries: Sequence[Entry]) -> list[Change]:
    """What these entries changed, taken together, without the history's own entities."""
    net: dict[tuple[str, str], Change] = {}
    for change in (change for entry in entries for change in substance(entry.changes)):
        first = net.get(change[:2], change)
        net[change[:2]] = change._replace(before=first.before)
    return [change for change in net.values() if change.before != change.after]


class _Overtaken(Exception):
    """A part that would be restored has been changed since."""


def _taken_back(change: Change, now: Entity | None) -> Entity | None:
    merger = Merger(may_agree=False)
    restored = merger.entity(change.after, now, change.before)
    if merger.collisions:
        raise _Overtaken
    return restored


class _Reversal:
    """One revert: of an entry with the answers that it led to, or of an earlier revert."""

    def __init__(self, game: Transaction, seq: int) -> None:
        self.game, self.step = game, game.past.step(seq)
        entry = next((entry for entry in self.step if entry.seq == seq), None)
        if entry is None or not is_seen_by(game.system.registry, game.seat, entry, self.step[0]):
            raise Refusal("no_entry", field="seq")
        self.entry, self.original, gone = entry, self.step[0], undone(self.step, self.step)
        self.is_play = self.original.action is not None
        later = [other for other in self.step if other.seq >= seq]
        if entry.reverts:
            self.entries = [entry]
            self.seqs = tuple(
                other.seq for other in self.step if other.seq in entry.reverts and not other.reverts
            )
            is_current = all(set(self.seqs).isdisjoint(other.reverts) for other in later[1:])
        else:
            self.entries = [other for other in later if not other.reverts and other.seq not in gone]
            self.seqs, is_current = tuple(other.seq for other in self.entries), seq not in gone
        if not is_current:
            raise Refusal("already_reverted", field="seq")
        self.redoes = self.seqs[0] in gone
        self.first = next(other for other in self.step if other.seq == self.seqs[0])
        # An answer comes back only to the question that it answered.
        if self.redoes and self.first is not self.original and self.original.seq in gone:
            raise Refusal("overtaken")
        self.changes = _net(self.entries)
        self.tracks = tracks_of(self.original)

    @property
    def is_in_order(self) -> bool:
        """Whether no play that came after it stands."""
        if not self.is_play:
            return (last_action(self.game) or 0) < self.entry.seq
        if self.redoes:
            return self._is_next_redo(PLAY)
        return last_action(self.game) == self.original.seq

    @property
    def _only_rewrites(self) -> bool:
        """Such as a sheet's notes: it belongs to a screen, and made and removed nothing."""
        return bool(self.tracks) and all(change.before and change.after for change in self.changes)

    def _is_next_redo(self, track: str) -> bool:
        return [it.seq for it in reverts_on(self.game, track)[-1:]] == [self.entry.seq]

    def run(self) -> None:
        game, is_in_order = self.game, self.is_in_order
        self._authorise()
        if not (self.changes or self.is_play):
            raise Refusal("nothing_to_revert", field="seq")
        kinds = game.system.registry.entities
        if not is_in_order and any(kinds[change.entity].is_sequential for change in self.changes):
            history = game.find(History)
            raise self._in_the_way(history.done if history and history.action > self.entry.seq else None)
        for change in self.changes:
            game.replace(change.entity, change.key, self._restored(change))
        game.action, game.reverts = self.original.seq, self.seqs
        make_whole(game)
        self._move_tracks()
        self._tell()
        if not is_in_order:
            settle(game)

    def _authorise(self) -> None:
        game, registry = self.game, self.game.system.registry
        is_own = {self.entry.seat, self.first.seat} == {game.seat.key}
        if not is_own and (not game.seat.is_gm or is_personal(registry, self.original)):
            raise Forbidden("not_your_step")
        if game.seat.is_gm:
            return
        if self.is_play:
            if not self.is_in_order or len(self.seqs) > 1:
                raise Refusal("someone_acted_since")
            if self.first.rolls or reveals(self.first.events, self.first.changes):
                raise Refusal("step_is_final")
        elif self.redoes and not all(map(self._is_next_redo, self.tracks)):
            raise Refusal("overtaken")
        elif not (self.is_in_order or is_personal(registry, self.original) or self._only_rewrites):
            raise Refusal("someone_acted_since")
        # The character may have been given to someone else since.
        if self.first is self.original:
            registry.command(self.first.command).authorise(game, game.seat)

    def _restored(self, change: Change) -> Entity | None:
        now = self.game.lookup(change.entity, change.key)
        if now and change.after and change.before is None:
            now = now.but(**{name: getattr(change.after, name) for name in now.incidental(self.game.base)})
        with suppress(_Overtaken):
            return _taken_back(change, now)
        # What an edit did to play's entities was a side effect, which `make_whole` works out again.
        if change.after and not change.after.is_edited:
            if not self.is_play and change.before:
                return now
            if self.is_play:
                with suppress(_Overtaken):
                    return self._taken_back_past_edits(change, now)
        raise self._in_the_way(self._colliding_entry(change))

    def _later(self, change: Change) -> Iterator[tuple[Change, Entry, Entry]]:
        """Each later change to the same entity, newest first, with its entry and the first of that step."""
        past = self.game.past
        for entry in past.changing([change.entity], self.entry.seq):
            for later in entry.changes:
                if later[:2] == change[:2]:
                    yield later, entry, past.step(entry.seq)[0] if entry.action else entry

    def _taken_back_past_edits(self, change: Change, now: Entity | None) -> Entity | None:
        """Take back a change of play that only later edits are in the way of, by undoing them first."""
        for later, _, original in self._later(change):
            if original.action is None:
                if now is None and later.after is None:
                    # The edit erased it, and it stays erased.
                    return None
                now = _taken_back(later, now)
        return _taken_back(change, now)

    def _colliding_entry(self, change: Change) -> Done | None:
        """The later entry that stands in the way of taking this change back.

        None if it is another's private one.
        """
        game = self.game
        for later, entry, original in self._later(change):
            with suppress(_Overtaken):
                _taken_back(change, later.before)
                is_open = original.seat == game.seat.key or not is_personal(game.system.registry, original)
                return done_of(original).but(seq=entry.seq) if is_open else None
        return None

    def _in_the_way(self, done: Done | None) -> Refusal:
        if done is None or not self.game.seat.is_gm:
            return Refusal("overtaken")
        return Refusal("in_the_way_named" if done.subject else "in_the_way", **dict(done))

    def _move_tracks(self) -> None:
        game, done = self.game, done_of(self.original)
        for track in self.tracks:
            reverts = reverts_on(game, track)
            if self.redoes:
                # Out of turn it is a new step, and what was waiting to be redone no longer follows from it.
                reverts = reverts[:-1] if self._is_next_redo(track) else ()
                push(game, track, done)
            else:
                reverts = (*reverts, done.but(seq=game.seq))[-MOST_REDOS:]
                if self.first is self.original:
                    pop(game, track, self.step)
            game.replace(Redo.entity, track, Redo(key=track, reverts=reverts) if reverts else None)
        last = game.find(Retraction)
        if self.is_play and last and last.seat == game.seat.key:
            again = Done(
                seq=self.first.seq if self.redoes else game.seq,
                command=self.first.command["type"],
                subject=subject_for(game.seat, self.first.events),
            )
            game.put(last.but(done=again, is_undone=not self.redoes))
        elif self.is_play and (self._audience() is None or not game.seat.is_gm):
            game.remove(Retraction)

    def _audience(self) -> Audience:
        """Whoever heard of it, so that taking back a secret is a secret."""
        heard = [it.audience for entry in self.step if entry.seq in self.seqs for it in entry.events]
        if EVERYONE in heard:
            return EVERYONE
        return tuple(sorted({self.game.seat.key, *(key for audience in heard for key in audience or ())}))

    def _tell(self) -> None:
        """A silent edit is taken back in silence."""
        if self.is_play or self.original.events:
            seat, kind = self.game.seat, Redone if self.redoes else Undone
            event = kind(action=self.original.seq, command=self.first.command["type"])
            told = {"about": done_of(self.original).subject} if seat.is_gm else {"player": seat.name}
            self.game.emit(event.but(**told), self._audience())


def done_of(entry: Entry) -> Done:
    subject = subject_of(entry.events, entry.changes, is_play=entry.action is not None)
    return Done(seq=entry.seq, command=entry.command["type"], subject=subject)


class Reverting(Command):
    def may_collide(self, state: State) -> bool:
        return False


class Revert(Reverting):
    """Take back the command with this `seq`, with the answers it led to. Reverting a revert redoes it."""

    type = "revert"
    players_may = True

    seq: Positive

    def run(self, game: Transaction) -> None:
        _Reversal(game, self.seq).run()


class Undo(Reverting):
    """Take back the last action of play, with the answers it led to."""

    type = "undo"
    scope = "history"

    def run(self, game: Transaction) -> None:
        _Reversal(game, game.get(History).action).run()
