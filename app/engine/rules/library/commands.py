"""The GM's edits to the library. Each takes several things, and does all of them or none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Annotated

from pydantic import Field, StrictBool, ValidationError

from app.engine.kernel.command import Command
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal, path_of, refusal_in
from app.engine.kernel.text import Names, folded, spellings
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key, Value
from app.engine.kernel.world import Entity, State
from app.engine.model.campaign import RuleText
from app.engine.model.card import Card
from app.engine.model.character import Character, everyone
from app.engine.model.deleted import delete
from app.engine.model.events.library import (
    LibraryCopied,
    LibraryDeleted,
    LibraryEvent,
    LibrarySaved,
    NamedThing,
)
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.model.system import limits_of, system_of
from app.engine.model.talent import Talent
from app.engine.model.world_map import TableUse
from app.engine.rules.characters.health import follow_correction
from app.engine.rules.characters.scope import tell_of_zero
from app.engine.rules.characters.stats import Numbers
from app.engine.rules.characters.vocabulary import keyed
from app.engine.rules.library.faults import require_faultless
from app.engine.rules.library.refitting import Refitting, require_not_summoned
from app.engine.rules.library.stat_faults import fresh_stat_key
from app.engine.rules.library.things import (
    MOST_OF_A_KIND,
    OF_THE_RULES,
    Kind,
    model_of,
    overlaid,
    stored,
    title_of,
)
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
    # Refuse it if the key is taken.
    only_new: StrictBool = False


@contextmanager
def _blaming(prefix: str) -> Iterator[None]:
    """Name the field by its path in the command."""
    try:
        yield
    except ValidationError as invalid:
        error = few_errors(invalid)[0]
        field = path_of(error)
        cause = refusal_in(error) or Invalid("bad_library_value", name=field)
        raise Invalid(cause.code, field=f"{prefix}.{field}", **cause.values) from None
    except Refusal as refusal:
        refusal.field = f"{prefix}.{refusal.field}" if refusal.field else prefix
        raise


class _Newcomers:
    """Keys and names for new things. Each kind is looked through once, however many come."""

    def __init__(self, game: Transaction) -> None:
        self.keys = cache(lambda model: game.new_keys(model, model.entity))
        self.names = cache(lambda model: Names(title_of(game, thing) for thing in game.all(model)))


def _tell_gm(game: Transaction, event: type[LibraryEvent], things: Sequence[Entity]) -> None:
    told = [NamedThing(kind=thing.entity, key=thing.key, name=title_of(game, thing)) for thing in things]
    game.emit(event(things=told), GM_ONLY)


def _last_place(state: State, kind: str) -> int:
    return max((getattr(thing, "place", 0) for thing in state.by_key(kind).values()), default=0)


def _require_room(state: State, kind: str) -> None:
    if (most := MOST_OF_A_KIND.get(kind)) and len(state.by_key(kind)) > most:
        raise Refusal("too_many_of_a_kind", kind=kind, most=most)


def _key_by_name(state: State, new: Entity) -> str:
    """The key for a new thing.

    The forms have no field for it, so one that the rules look for goes by name.
    """
    written = set(map(folded, spellings(getattr(new, "name", None) or "")))
    for (kind, key), name in system_of(state).hints.looks_for.items():
        if kind == new.entity and not state.lookup(kind, key) and written & set(map(folded, spellings(name))):
            return key
    return fresh_stat_key(state, new.name) if isinstance(new, Stat) else new.key


def _screen_of(kinds: Iterable[str]) -> str:
    return "rules" if set(kinds) <= set(OF_THE_RULES) else "library"


def follow_changes(game: Transaction, things: Sequence[Entity]) -> None:
    """Bring the characters in line with stats and talents that have changed."""
    if not any(isinstance(thing, Stat | Talent) for thing in things):
        return
    formulas = {thing.key: thing.formula for thing in things if isinstance(thing, Stat) and thing.formula}
    for character in everyone(game):
        follow_correction(game, character.key)
        numbers = Numbers(game, game.get(Character, character.key))
        for key, formula in formulas.items():
            numbers(key)
            if key in numbers.undefined:
                tell_of_zero(game, formula, character)


class SaveToLibrary(Command):
    """Create or change library things, stats, triggers and rule texts. They may name one another."""

    type = "save_to_library"

    things: Annotated[tuple[Written, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]

    def screen(self, game: Transaction) -> str:
        return _screen_of(written.kind for written in self.things)

    def run(self, game: Transaction) -> None:
        saved = self.check(game, self.write(game))
        follow_changes(game, saved)
        _tell_gm(game, LibrarySaved, saved)

    def write(self, game: Transaction) -> list[Entity]:
        new = _Newcomers(game)
        return [self._write(game, new, place, written) for place, written in enumerate(self.things)]

    def check(self, game: Transaction, written: Sequence[Entity]) -> list[Entity]:
        """Check the things once all are written, as they may name each other. Returns them as stored."""
        saved = []
        for place, thing in enumerate(written):
            with _blaming(f"things.{place}.fields"):
                is_idle = isinstance(thing, Stat | Talent) and thing.retired
                saved.append(thing if is_idle else keyed(game, thing))
        for thing in saved:
            game.put(thing)
        for check in (partial(require_faultless, game), Refitting(game).follow):
            for place, thing in enumerate(saved):
                with _blaming(f"things.{place}.fields"):
                    check(thing)
        return saved

    def fields_for(self, old: Entity | None, written: Written) -> Json:
        return overlaid(old.model_dump() if old else {}, written.fields)

    def _write(self, game: Transaction, new: _Newcomers, place: int, written: Written) -> Entity:
        with _blaming(f"things.{place}"):
            model = model_of(game, written.kind)
            key = written.key or next(new.keys(model))
            old = game.find(model, key)
            if old and written.only_new:
                raise Refusal("already_saved", name=title_of(game, old))
        with _blaming(f"things.{place}.fields"):
            thing = model.model_validate({**self.fields_for(old, written), "key": key})
        if isinstance(thing, Stat | RuleText) and not thing.place:
            thing = thing.but(place=getattr(old, "place", 0) or _last_place(game, thing.entity) + 1)
        if not written.key:
            thing = thing.but(key=_key_by_name(game, thing))
        thing = game.put(self.as_new(game, thing) if isinstance(thing, Stat) and old is None else thing)
        with _blaming(f"things.{place}.fields"):
            _require_room(game, thing.entity)
        return thing

    def as_new(self, state: State, stat: Stat) -> Stat:
        """With a default of its own, a new attribute costs no hero any points at creation."""
        default = limits_of(state, stat).default if stat.group in ("attribute", "skill") else 0
        return stat.but(default=default) if default and stat.default is None else stat


class RegionTable(Value):
    map: Key
    region: Key
    encounter: TableUse
    table: Key


class ImportToLibrary(SaveToLibrary):
    """Save what was read from a file, and give its tables to `regions`, all as one step."""

    type = "import_to_library"

    regions: Annotated[tuple[RegionTable, ...], Field(max_length=MOST_AT_ONCE)] = ()

    def as_sent(self) -> Json:
        """The entry's changes hold the things already, and they may be large."""
        return {"type": self.type, **self.model_dump(mode="json", exclude_unset=True, exclude={"things"})}

    def run(self, game: Transaction) -> None:
        super().run(game)
        for region in self.regions:
            SetRegionTable(**dict(region)).run(game)


class _OnStoredThings(Command):
    things: Annotated[tuple[Named, ...], Field(min_length=1, max_length=MOST_AT_ONCE)]

    def screen(self, game: Transaction) -> str:
        return _screen_of(named.kind for named in self.things)

    def each(self, game: Transaction, treat: Callable[[Entity], Entity]) -> list[Entity]:
        done = []
        for place, named in enumerate(self.things):
            with _blaming(f"things.{place}"):
                done.append(treat(stored(game, named.kind, named.key)))
        return done


class CopyInLibrary(_OnStoredThings):
    """Duplicate things in the library. The event gives the keys of the copies."""

    type = "copy_in_library"

    def run(self, game: Transaction) -> None:
        _tell_gm(game, LibraryCopied, self.each(game, partial(self._copy, game, _Newcomers(game))))

    def _copy(self, game: Transaction, new: _Newcomers, thing: Entity) -> Entity:
        copy = thing.but(key=next(new.keys(type(thing))))
        if name := getattr(thing, "name", None):
            copy = copy.but(name=new.names(type(thing)).take(name))
        if isinstance(copy, Stat):
            copy = copy.but(key=fresh_stat_key(game, copy.name))
        if isinstance(copy, Stat | RuleText):
            copy = copy.but(place=_last_place(game, copy.entity) + 1)
        if isinstance(copy, Card | Stat | Talent):
            copy = copy.but(retired=False)
        game.put(copy)
        _require_room(game, copy.entity)
        if isinstance(copy, Stat):
            require_faultless(game, copy)
        return copy


class DeleteFromLibrary(_OnStoredThings):
    """Delete things. A card, stat or talent is only retired: saving `retired: false` brings it back."""

    type = "delete_from_library"

    def run(self, game: Transaction) -> None:
        deleted = self.each(game, partial(self._delete, game))
        require_not_summoned(game, [thing for thing in deleted if isinstance(thing, Monster)])
        _tell_gm(game, LibraryDeleted, deleted)

    def _delete(self, game: Transaction, thing: Entity) -> Entity:
        if isinstance(thing, Card | Stat | Talent):
            require_faultless(game, game.put(thing.but(retired=True)))
            if isinstance(thing, Stat):
                Refitting(game).follow(game.get(Stat, thing.key))
            return thing
        # A foe's loot is read from its monster when the fight ends.
        if thing.entity == "monster" and any(foe.monster == thing.key for foe in everyone(game)):
            raise Refusal("monster_in_play", name=title_of(game, thing))
        delete(game, thing, title_of(game, thing))
        return thing
