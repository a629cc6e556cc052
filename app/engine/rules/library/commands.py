"""The GM's edits to the library. Each takes several things, and does all of them or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Annotated

from pydantic import Field, ValidationError

from app.engine.kernel.command import Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal
from app.engine.kernel.text import unlike
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.character import everyone
from app.engine.model.deleted import delete
from app.engine.model.events.library import (
    LibraryCopied,
    LibraryDeleted,
    LibraryEvent,
    LibrarySaved,
    NamedThing,
)
from app.engine.model.world_map import EncounterKind
from app.engine.rules.library.faults import require_sound
from app.engine.rules.library.refitting import refit
from app.engine.rules.library.things import Kind, model_of, overlaid, stored, title_of
from app.engine.rules.maps.places import SetRegionTable

MOST_AT_ONCE = 2000


class Named(Value):
    kind: Kind
    key: Key


class Written(Value):
    kind: Kind
    # With no key, or one that is not taken, the thing is new.
    key: Key | None = None
    # Those left out stay as they were. So does a language left out of a text such as `{"ru": "Меч"}`.
    fields: Json


@contextmanager
def _blaming(prefix: str) -> Iterator[None]:
    """Name the field by its path in the command."""
    try:
        yield
    except ValidationError as invalid:
        error = few_errors(invalid)[0]
        # A union reports each of its branches, under names like `dict[...]` that are no field of ours.
        path = takewhile(lambda part: "[" not in part and "constrained-" not in part, map(str, error["loc"]))
        field = ".".join(path)[:200]
        cause = next(iter(getattr(error.get("ctx", {}).get("error"), "args", ())), None)
        if not isinstance(cause, Refusal):
            cause = Invalid("bad_library_value", name=field)
        raise Invalid(cause.code, field=f"{prefix}.{field}", **cause.values) from None
    except Refusal as refusal:
        refusal.field = f"{prefix}.{refusal.field}" if refusal.field else prefix
        raise


def _tell_gm(game: Transaction, event: type[LibraryEvent], things: Sequence[Entity]) -> None:
    told = [NamedThing(kind=thing.entity, key=thing.key, name=title_of(game, thing)) for thing in things]
    game.emit(event(things=told), GM_ONLY)


class SaveToLibrary(Command):
    """Create or change cards, recipes, monsters, vendors and tables. They may name one another."""

    type = "save_to_library"

    things: Annotated[tuple[Written, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]

    def run(self, game: Transaction) -> None:
        saved = [self._write(game, place, written) for place, written in enumerate(self.things)]
        for place, thing in enumerate(saved):
            with _blaming(f"things.{place}.fields"):
                require_sound(game, thing)
        for place, thing in enumerate(saved):
            if isinstance(thing, Card) and (before := game.base.find(Card, thing.key)):
                with _blaming(f"things.{place}.fields"):
                    refit(game, before)
        _tell_gm(game, LibrarySaved, saved)

    def _write(self, game: Transaction, place: int, written: Written) -> Entity:
        with _blaming(f"things.{place}"):
            model = model_of(game, written.kind)
        key = written.key or game.new_key(model, written.kind)
        old = game.find(model, key)
        with _blaming(f"things.{place}.fields"):
            fields = overlaid(old.model_dump() if old else {}, written.fields)
            return game.put(model.model_validate({**fields, "key": key}))


class RegionTable(Value):
    map: Key
    region: Key
    encounter: EncounterKind
    table: Key


class ImportToLibrary(SaveToLibrary):
    """Save what was read from a file, and give its tables to `regions`, all as one step."""

    type = "import_to_library"

    regions: Annotated[tuple[RegionTable, ...], Field(max_length=MOST_AT_ONCE)] = ()

    def as_sent(self) -> Json:
        """The entry's changes hold the things already, and they may be large."""
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True, exclude={"things"})}

    def is_slow(self, state: State) -> bool:
        return True

    def run(self, game: Transaction) -> None:
        super().run(game)
        for region in self.regions:
            SetRegionTable(**dict(region)).run(game)


class _OnStoredThings(Command):
    things: Annotated[tuple[Named, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]

    def each(self, game: Transaction) -> list[Entity]:
        done = []
        for place, named in enumerate(self.things):
            with _blaming(f"things.{place}"):
                done.append(self.treat(game, stored(game, named.kind, named.key)))
        return done

    def treat(self, game: Transaction, thing: Entity) -> Entity:
        raise NotImplementedError


class CopyInLibrary(_OnStoredThings):
    """Duplicate things in the library. The event gives the keys of the copies."""

    type = "copy_in_library"

    def run(self, game: Transaction) -> None:
        _tell_gm(game, LibraryCopied, self.each(game))

    def treat(self, game: Transaction, thing: Entity) -> Entity:
        copy = thing.but(key=game.new_key(type(thing), thing.entity))
        if name := getattr(thing, "name", None):
            copy = copy.but(name=unlike(name, (title_of(game, other) for other in game.all(type(thing)))))
        return game.put(copy.but(retired=False) if isinstance(copy, Card) else copy)


class DeleteFromLibrary(_OnStoredThings):
    """Delete things. A card is only retired, and saving it with `retired: false` brings it back."""

    type = "delete_from_library"

    def run(self, game: Transaction) -> None:
        _tell_gm(game, LibraryDeleted, self.each(game))

    def treat(self, game: Transaction, thing: Entity) -> Entity:
        if isinstance(thing, Card):
            require_sound(game, game.put(thing.but(retired=True)))
            return thing
        # A foe's loot is read from its monster when the fight ends.
        if thing.entity == "monster" and any(foe.monster == thing.key for foe in everyone(game)):
            raise Refusal("monster_in_play", name=title_of(game, thing))
        delete(game, thing, title_of(game, thing))
        return thing
