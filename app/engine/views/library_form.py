"""A thing's form, made from its model and a draft of it. A draft is whatever the GM has typed so far."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import LANGUAGES, Text, Translated
from app.engine.kernel.values import Extra, Json
from app.engine.kernel.world import Entity, State
from app.engine.model.battle_map import prepared_maps
from app.engine.model.card import Card
from app.engine.model.coins import Coin
from app.engine.model.deleted import last_name
from app.engine.model.effect import MOST_NESTED, Effect, Trigger
from app.engine.model.encounter_table import Outcome, Row, Table
from app.engine.model.fixtures import Fixture
from app.engine.model.kit import Kit
from app.engine.model.shapes import Shape, defaults, shapes
from app.engine.model.stat import GROUPS, in_group, stat_title, stats_of
from app.engine.model.system import rollable, system_of
from app.engine.model.talent import talents_of
from app.engine.rules.characters.naming import cards_named
from app.engine.rules.characters.vocabulary import IN_A_TRIGGER, IN_PLAY, words_in
from app.engine.rules.effects.applying import effect_kinds
from app.engine.rules.items.money import fewest_coins, rates
from app.engine.rules.library.proofing import next_total
from app.engine.rules.library.relevance import GOES_WITH, matters
from app.engine.rules.library.things import title_of
from app.engine.rules.library.uses import FIELDS
from app.engine.views.formulas import FormulaReading, Sample, formula_reading, sample_of

KIND_NAMED = {"talents": "talent", "skill": "stat", "check": "stat", "against": "stat", "pool": "stat"}
MOST_ROWS_SHOWN = 20_000
MOST_ITEMS_SHOWN = 1000
SPARE_ITEMS = 100
# In all of a form's selects. Those that come after it has so many share one list.
MOST_OPTIONS = 5000
NOT_EDITED = ("key", "retired", "place", "cell", "to")
# Of an effect or a card: seldom wanted, and so only offered until they are used.
FOLDED = ("check", "triggers")
# Conditions within triggers within conditions, as far as they can be stored, and a little more.
DEEPEST_PATH = 30
IN_COPPER = ("price", "food_price", "money")
# The rest keep the model's order. Lists and groups come after plain values.
FIRST = ("low", "high", "name", "icon", "portrait", "type", "kind", "look", "group", "when", "if")
# What a row can do, in the order that the form shows it. The unused ones are only offered.
CONSEQUENCES = (
    "foes",
    "distance",
    "battle_map",
    "food",
    "money",
    "items",
    "effects",
    "strikes",
    "vendor",
    "table",
    "check",
)


class Option(TypedDict):
    key: str
    # With none, it is looked up in the catalogue.
    name: Text | None
    group: str
    icon: str
    # It keeps its place among the others, which are otherwise sorted by name.
    in_order: NotRequired[bool]
    # What to look up in place of its key.
    word: NotRequired[str]


class Chosen(Option):
    gone: bool


class FormField(TypedDict, total=False):
    """The first nine are always there, and the rest by its `widget`. The `value` is whatever was typed."""

    name: str
    owner: str
    path: str
    value: Any
    usual: bool
    widget: str
    optional: bool
    consequence: bool
    idle: bool
    start: object
    stats: list[str]
    reading: FormulaReading | None
    # For a formula: the words that it may use, and its ends as coins if it is money.
    allowed: tuple[str, ...]
    ends: list[Extra]
    rates: dict[Coin, int]
    coins: Extra
    options: list[Option]
    chosen: list[Chosen]
    # Its `options` are left to the form's `shared` list of this name.
    shares: str
    parts: list["FormField"]
    groups: list[list["FormField"]]
    texts: list[object]


def _option(state: State, thing: Entity) -> Option:
    group = getattr(thing, "type", "")
    return {
        "key": thing.key,
        "name": title_of(state, thing),
        "group": group,
        "icon": getattr(thing, "icon", ""),
    }


def _words(keys: Iterable[str]) -> list[Option]:
    """Options that have no name of their own, and are looked up in the catalogue."""
    return [{"key": key, "name": None, "group": "", "icon": ""} for key in keys]


def _as_dict(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _as_text(value: object) -> object:
    """A draft has a translated text as JSON does."""
    if not isinstance(value, dict):
        return value
    written = {language: str(value[language]) for language in LANGUAGES if language in value}
    return Translated(written) if written else ""


class Form:
    """Of a table's rows only the open one has fields, so that a long table stays quick."""

    def __init__(self, state: State, open_row: int | None = None, sample: Sample | None = None) -> None:
        self.state = state
        self.open_row = open_row
        self.sample = sample or sample_of(state, None)
        self.options = cache(self._options)
        self.shared: dict[str, list[Option]] = {}
        self._by_key = cache(lambda name: {option["key"]: option for option in self.options(name)})
        self._options_listed = 0
        # Whether its effects are those of outcomes: a table's rows, a trap or a chest.
        self.of_outcomes = False
        # Of the table whose rows it shows.
        self.die = ""

    def fields(
        self, model: type[BaseModel], values: Json, prefix: str = "", outer: tuple[str, ...] = IN_PLAY
    ) -> list[FormField]:
        """`outer` holds the words that formulas may use where the model stands."""
        if prefix.count(".") > DEEPEST_PATH:
            raise Invalid("triggers_too_nested", field=prefix, most=MOST_NESTED)
        values = {**defaults(model), **values}
        self.of_outcomes |= issubclass(model, Outcome)
        if model is Table:
            self.die = str(values["die"])
        return [
            {
                **self._field(model, name, values[name], prefix + name, words_in(model, name, outer)),
                "idle": not matters(self.state, model, values, name),
            }
            for name in self._names(model)
            if self._is_shown(model, values, name, prefix)
        ]

    def _names(self, model: type[BaseModel]) -> list[str]:
        def place(name: str) -> tuple[int, int]:
            shape = shapes(model)[name]
            if name in FIRST and model is not Effect:
                return 0, FIRST.index(name)
            if issubclass(model, Outcome) and name in CONSEQUENCES:
                return 3, CONSEQUENCES.index(name)
            if issubclass(model, Fixture) and name == "text":
                return 0, len(FIRST)
            # A monster's money goes with its loot.
            return 1 + (shape.many or shape.sort in ("numbers", "group") or name == "money"), 0

        return sorted((name for name in shapes(model) if name not in NOT_EDITED), key=place)

    def _is_shown(self, model: type[BaseModel], values: Json, name: str, prefix: str) -> bool:
        """A field that does not matter is still shown, and marked, if it holds something to be cleared."""
        if name == "on" and self.of_outcomes and ".triggers." not in prefix:
            return False
        holds_something = values[name] != defaults(model)[name] and name not in GOES_WITH
        return holds_something or matters(self.state, model, values, name)

    def _field(
        self, model: type[BaseModel], name: str, value: Any, path: str, allowed: tuple[str, ...]
    ) -> FormField:
        shape = shapes(model)[name]
        # A list that is a little too long is still shown, so that it can be cut down.
        most = MOST_ROWS_SHOWN if shape.model is Row else (shape.most or MOST_ITEMS_SHOWN) + SPARE_ITEMS
        if isinstance(value, list | dict) and len(value) > most:
            raise Invalid("bad_library_value", field=path, name=path)
        if issubclass(model, Outcome):
            is_consequence = name in CONSEQUENCES and name not in GOES_WITH
        else:
            is_consequence = name in FOLDED and shape.sort == "group"
        field: FormField = {
            "name": name,
            "owner": getattr(model, "entity", model.__name__.lower()),
            "path": path,
            "value": _as_list(value) if shape.many else value,
            "usual": value == defaults(model)[name],
            "widget": shape.sort,
            "optional": shape.optional,
            "consequence": is_consequence,
        }
        if shape.model:
            field |= self._groups(shape, shape.model, field["value"], path, allowed)
        elif shape.sort in ("line", "prose"):
            field["value"] = _as_text(value)
        elif shape.sort == "numbers":
            field |= {"value": _as_dict(value), "stats": self._stats(model, _as_dict(value))}
        elif shape.sort == "dice":
            field |= self._formula(name, value, allowed)
        elif name in IN_COPPER:
            field |= {"widget": "coins", "rates": rates(self.state), "coins": self._coins(value)}
        elif name in ("icon", "portrait"):
            field["widget"] = name
        elif shape.sort == "key":
            field |= self._pick(model, name, value, allowed)
        return field

    def _pick(self, model: type[BaseModel], name: str, value: Any, allowed: tuple[str, ...]) -> FormField:
        shape = shapes(model)[name]
        words = _words(self._choices(shape, allowed))
        if name == "on" and allowed == IN_A_TRIGGER:
            words[0]["word"] = "concerned"
        if name == "strikes" and issubclass(model, Fixture):
            words[1]["word"] = "whoever"
        options = words or self.options(name)
        offered = {word["key"]: word for word in words} or self._by_key(name)
        field: FormField = {
            "widget": "picks" if shape.many else "pick",
            "options": options,
            "chosen": [self._chosen(name, offered, key) for key in _as_list(value) or [value] if key],
            "start": options[0]["key"] if options else None,
        }
        self._options_listed += len(options)
        if self._options_listed > MOST_OPTIONS and not (words or shape.many):
            self.shared[name] = options
            field |= {"options": [], "shares": name}
        return field

    def _groups(
        self, shape: Shape, model: type[BaseModel], value: Any, path: str, allowed: tuple[str, ...]
    ) -> FormField:
        start = self._start(model)
        if not shape.many:
            parts = [] if value is None else self.fields(model, _as_dict(value), f"{path}.", allowed)
            return {"start": start, "parts": parts}
        parts_of = [
            self.fields(model, _as_dict(each), f"{path}.{place}.", allowed)
            if model is not Row or place == self.open_row
            else []
            for place, each in enumerate(value)
        ]
        if model is Row:
            tops = (_as_dict(row).get("high") for row in value)
            last = max((top for top in tops if isinstance(top, int)), default=0)
            free = next_total(self.state, self.die, last)
            start |= {"low": free, "high": free}
            texts = [_as_text(_as_dict(row).get("text")) for row in value]
            return {"widget": "rows", "start": start, "groups": parts_of, "texts": texts}
        return {"widget": "groups", "start": start, "groups": parts_of}

    def _start(self, model: type[BaseModel]) -> Json:
        """A new entry for a list, with the first option wherever one must be chosen."""
        if model is Trigger:
            return {"when": "turn_start", "effects": [self._start(Effect)]}
        start = {"amount": "1"} if model is Effect else {}
        for name, shape in shapes(model).items():
            if shape.sort == "key" and model.model_fields[name].is_required():
                start[name] = next((it["key"] for it in _words(shape.choices) or self.options(name)), "")
        return start

    def _options(self, name: str) -> list[Option]:
        state = self.state
        if name in (wanted := cards_named(state)):
            type = wanted[name]
            cards = (card for card in state.all(Card) if not card.retired)
            fitting = (card for card in cards if (card.type == type if type else card.type != "ability"))
            # A weapon that needs no hand, such as fists, is not a thing to hold, carry or sell.
            return [_option(state, card) for card in fitting if card.hands or card.type != "weapon"]
        if name in ("monster", "vendor", "table"):
            return [_option(state, thing) for thing in state.by_key(name).values()]
        if name == "talents":
            return [_option(state, talent) for talent in talents_of(state).values()]
        if name == "battle_map":
            return [{**_option(state, field), "icon": "dungeon-gate"} for field in prepared_maps(state)]
        named = {
            "stat": list(stats_of(state)),
            "pool": in_group(state, "pool"),
            **dict.fromkeys(("skill", "check", "against"), rollable(state)),
        }
        return [
            {"key": key, "name": stat_title(state, key), "group": "", "icon": "", "in_order": True}
            for key in named.get(name, ())
        ]

    def _chosen(self, name: str, offers: dict[str, Option], key: object) -> Chosen:
        """What is no longer on offer stays chosen, and is marked."""
        if isinstance(key, str) and key in offers:
            return {**offers[key], "gone": False}
        card = self.state.find(Card, str(key)) if name in cards_named(self.state) else None
        option: Option = (
            _option(self.state, card)
            if card
            else {
                **_words([str(key)])[0],
                "name": last_name(self.state, {**FIELDS, **KIND_NAMED}.get(name, name), str(key)),
            }
        )
        return {**option, "gone": card is None or card.retired}

    def _coins(self, copper: object) -> Extra:
        if not isinstance(copper, int) or copper <= 0:
            return {"copper": copper}
        return {
            str(coin): count for coin, count in fewest_coins(self.state, copper).counts().items() if count
        }

    def _formula(self, name: str, value: object, allowed: tuple[str, ...]) -> FormField:
        reading = (
            formula_reading(self.state, str(value), allowed, self.sample, is_test=name == "if")
            if value
            else None
        )
        field: FormField = {"reading": reading, "allowed": allowed, "start": "1d6"}
        if reading and name in IN_COPPER and "low" in reading and reading["low"] * reading["high"] >= 0:
            field["ends"] = [self._coins(abs(reading["low"])), self._coins(abs(reading["high"]))]
        return field

    def _stats(self, model: type[BaseModel], given: Json) -> list[str]:
        """A kit suggests only what is chosen at creation. What is retired is shown while it holds a value."""
        groups = ("attribute", "skill") if model is Kit else GROUPS
        offered = [key for key, stat in stats_of(self.state).items() if stat.group in groups]
        return list(dict.fromkeys([*offered, *given]))

    def _choices(self, shape: Shape, allowed: tuple[str, ...]) -> list[str]:
        is_triggered = allowed == IN_A_TRIGGER
        if shape.attribute == "on":
            return ["target", "other" if is_triggered else "user"]
        if shape.attribute != "kind":
            return [choice for choice in shape.choices if choice not in system_of(self.state).hints.lacks]
        idle = [] if in_group(self.state, "pool") else ["spend", "restore"]
        if self.of_outcomes and not is_triggered:
            # A row's effects fall before its fight begins, and it has its own way to give and take food.
            idle += ["ap_loss", "push", "pull", "summon", "food"]
        return [kind for kind in effect_kinds(self.state) if kind not in idle]
