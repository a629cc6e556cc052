"""A rule pack as a file: TOML in the format of `rules/`, with a `[pack]` table that says what it is for."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import tomli_w
from pydantic import ValidationError

from app.engine.kernel.refusal import Invalid, path_of
from app.engine.kernel.text import Text, Title, spellings
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Json, Key, Value
from app.engine.kernel.world import Entity, World
from app.engine.model.campaign import Campaign, rule_sets
from app.engine.model.card import Card
from app.engine.model.deleted import Deleted, last_name
from app.engine.rules.library.things import KINDS, OF_THE_RULES, kinds, title_of
from app.engine.rules.packs.commands import MOST_IN_A_PACK, ImportRules
from app.importers.decoding import clean, decode
from app.importers.limits import require_at_most

RULE_SETS = ("system_rules", "travel_rules", "coin_rules", "health_rules", "dungeon_rules")
LARGEST_PACK_MEGABYTES = 10


class Heading(Value):
    system: Key | None = None
    name: Title | None = None
    text: Text = ""


class Pack(NamedTuple):
    heading: Heading
    things: list[Json]
    rules: Json

    def command(self, system: str) -> Json:
        if self.heading.system not in (None, system):
            raise _refused("pack.system", "pack_for_another_system", theirs=self.heading.system, ours=system)
        return {"type": ImportRules.type, "things": self.things, "rules": self.rules}

    def beside(self, world: World) -> "Pack":
        """The pack with other keys for the things that only share a number with the campaign's own.

        Every campaign numbers what is typed into it, so `card16` here and there may be two things.
        """
        own = {thing["key"] for thing in self.things}
        cards = {
            thing["key"]: thing["fields"].get("name") for thing in self.things if thing["kind"] == "card"
        }
        keys = {
            thing["key"]: _key_beside(world, thing, _name_of(world, thing, cards), own)
            for thing in self.things
            if re.fullmatch(thing["kind"] + r"[0-9]{1,12}(-[0-9]{1,6})*", thing["key"])
        }
        return self._replace(things=_rekeyed(self.things, keys))


def _name_of(world: World, thing: Json, cards: Json) -> object:
    """A recipe has no name of its own, and goes by its potion's, which may be the campaign's card."""
    if thing["kind"] != "recipe":
        return thing["fields"].get("name")
    potion = str(thing["fields"].get("potion"))
    return cards.get(potion) or last_name(world, Card.entity, potion)


def _key_beside(world: World, thing: Json, name: object, taken: set[str]) -> str:
    """The first key that is free or holds its namesake, so that a second import replaces the first."""
    kind, first = thing["kind"], str(thing["key"])
    names = list(name.values()) if isinstance(name, dict) else [name]

    def suits(key: str) -> bool:
        holder = world.lookup(kind, key) or world.find(Deleted, f"{kind}/{key}")
        return holder is None or any(it in names for it in spellings(title_of(world, holder)))

    others = (key for n in count(2) if (key := f"{first}-{n}") not in taken)
    return next(filter(suits, chain([first], others)))


def _rekeyed(value: Any, keys: dict[str, str], depth: int = 40) -> Any:
    """No sound thing is nested as deep as `depth`, so the rest is left for the import to refuse."""
    if depth and isinstance(value, dict):
        return {name: _rekeyed(part, keys, depth - 1) for name, part in value.items()}
    if depth and isinstance(value, list):
        return [_rekeyed(part, keys, depth - 1) for part in value]
    return keys.get(value, value) if isinstance(value, str) else value


def _refused(key: str, code: str, /, **values: Any) -> Invalid:
    return Invalid("bad_pack", field=key[:200], key=key[:200], cause=Invalid(code, **values))


def read_pack(data: bytes) -> Pack:
    """Only its outline is checked here. What the things say is for `import_rules` to judge."""
    try:
        tables = tomllib.loads(clean(decode(data)))
    except (ValueError, RecursionError) as error:
        raise Invalid("pack_is_not_toml", place=_place_in(str(error))) from None
    try:
        heading = Heading.model_validate(tables.pop("pack", {}))
    except ValidationError as invalid:
        field = path_of(few_errors(invalid)[0])
        raise _refused(f"pack.{field}".rstrip("."), "bad_library_value", name=field or "pack") from None
    pack = Pack(heading, [], {})
    for kind, table in tables.items():
        if kind not in (*KINDS, *RULE_SETS):
            raise _refused(kind, "pack_holds_play")
        if not isinstance(table, dict):
            raise _refused(kind, "pack_needs_keys", kind=kind)
        for key, fields in table.items():
            if not re.fullmatch(r"\w[\w-]{0,63}", key) or not (kind in RULE_SETS or isinstance(fields, dict)):
                raise _refused(f"{kind}.{key}", "pack_needs_keys", kind=kind)
            if kind in RULE_SETS:
                pack.rules[key] = fields
            else:
                pack.things.append({"kind": kind, "key": key, "fields": fields})
    if not (pack.things or pack.rules):
        raise Invalid("pack_is_empty")
    require_at_most(len(pack.things), MOST_IN_A_PACK, "values")
    return pack


def _place_in(complaint: str) -> str:
    """The line and the column, which are the same in any language."""
    found = re.search(r"line (\d+), column (\d+)", complaint)
    return f" ({found[1]}:{found[2]})" if found else ""


def _brief(thing: Entity) -> Json:
    """Without defaults. A card's icon is always written, since its default depends on its type."""
    # A picture is a file of the campaign, and does not travel in a pack.
    fields = thing.model_dump(mode="json", exclude_defaults=True, exclude={"key", "portrait"})
    return {**fields, "icon": thing.icon} if isinstance(thing, Card) else fields


def _dotted(path: Sequence[str]) -> str:
    return ".".join(tomli_w.dumps({part: 0}).removesuffix(" = 0\n") for part in path)


def _lines(path: Sequence[str], value: object) -> Iterator[tuple[Sequence[str], object]]:
    if isinstance(value, dict) and value:
        for key, part in value.items():
            yield from _lines((*path, key), part)
    else:
        yield path, value


def _section(path: Sequence[str], fields: Json, *, is_item: bool = False) -> str:
    """With `name.en = …` lines, where `tomli_w` alone would give every text a section of its own."""
    own, lists = [f"[[{_dotted(path)}]]\n" if is_item else f"[{_dotted(path)}]\n"], []
    for field, value in (line for name, part in fields.items() for line in _lines((name,), part)):
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lists += [_section((*path, *field), item, is_item=True) for item in value]
        elif value == {}:
            own.append(f"{_dotted(field)} = {{}}\n")
        else:
            own.append(_dotted(field) + tomli_w.dumps({"_": value}).removeprefix("_"))
    return "\n".join(["".join(own), *lists])


def write_pack(world: World) -> bytes:
    heading = Heading(system=world.system.key, name=world.get(Campaign).name)
    sections = [_section(["pack"], heading.model_dump(mode="json", exclude_defaults=True))]
    for rules in rule_sets(world):
        # TOML has no null, and an empty formula is what it stands for.
        values = rules.model_dump(mode="json", exclude={"key"})
        sections.append(
            _section([rules.entity], {name: "" if it is None else it for name, it in values.items()})
        )
    for kind in sorted(kinds(world), key=lambda kind: kind not in OF_THE_RULES):
        things = sorted(world.by_key(kind).values(), key=lambda it: (getattr(it, "place", 0), it.key))
        sections += (_section([kind, thing.key], _brief(thing)) for thing in things)
    return "\n".join(sections).encode()
