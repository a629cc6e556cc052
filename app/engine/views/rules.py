"""What the GM has made of the rules: stats, triggers and rule texts, and the words for them."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Json, Value
from app.engine.kernel.world import State
from app.engine.model.campaign import RuleText, rule_sets
from app.engine.model.card import Card
from app.engine.model.character import heroes
from app.engine.model.deleted import last_name
from app.engine.model.effect import CampaignTrigger, without_secrets
from app.engine.model.encounter_table import Table
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.ruling import Ruling
from app.engine.model.stat import MOST_CHOSEN, MOST_IN_A_STAT, Group, Stat, in_group, stats_of
from app.engine.model.system import limits_of
from app.engine.model.talent import Talent
from app.engine.rules.characters.vocabulary import TARGET, WORDS, own_words
from app.engine.views.formulas import SampleChoice, sample_choices, sample_of
from app.engine.views.labels import Label, label
from app.engine.views.seat_view import SeatView, gm_section, section


class StatLine(Label):
    text: Text
    group: Group
    place: int
    formula: str | None
    lowest: int | None
    highest: int | None
    default: int
    retired: bool


class TextLine(Label):
    text: Text
    place: int


class OwnRules(TypedDict):
    stats: list[StatLine]
    triggers: list[Json]
    rulings: list[Json]
    texts: list[TextLine]


class FormulaWord(NamedTuple):
    key: str
    # The word that a field must allow for this one to be offered there.
    needs: str | None


def _named_by(holder: Value) -> Iterator[tuple[str, str]]:
    """What its effects give, take and summon."""
    # A model is slow to say that it has no such attribute.
    fields = vars(holder)
    for field in ("effects", "critical_effects", "failure_effects", "triggers"):
        for part in fields.get(field, ()):
            yield from ((kind, key) for kind in ("card", "monster") if (key := getattr(part, kind, None)))
            yield from _named_by(part)


def names_in_effects(state: State, holders: Iterable[Value]) -> dict[str, Text]:
    return {f"{kind}.{key}": last_name(state, kind, key) for it in holders for kind, key in _named_by(it)}


@section
def _names_in_all_effects(view: SeatView) -> dict[str, Text]:
    world = view.world
    outcomes = (it for table in world.all(Table) for row in table.rows for it in row.outcomes)
    holders = chain(
        world.all(Card),
        world.all(Monster),
        world.all(Talent),
        world.all(CampaignTrigger),
        world.all(Ruling),
        outcomes,
    )
    return names_in_effects(world, holders)


@section
def own_names(view: SeatView) -> dict[str, Text]:
    """The campaign's additions to the catalogue, for templates to look keys up in. It is never sent."""
    world = view.world
    numbers = (pair for rules in rule_sets(world) for pair in rules if isinstance(pair[1], int))
    return {
        **{f"stat.{key}": name for key, name in {**WORDS, **own_words(world)}.items()},
        # What is retired is still named in the log.
        **{f"stat.{stat.key}": stat.name for stat in world.all(Stat)},
        **{f"stat.rule.{name}": str(number) for name, number in numbers},
        **{f"talent.{talent.key}": talent.name for talent in world.all(Talent)},
        **_names_in_all_effects(view),
    }


def _stat_line(state: State, stat: Stat) -> StatLine:
    lowest, highest, default = limits_of(state, stat)
    return {
        **label(stat),
        "text": stat.text,
        "group": stat.group,
        "place": stat.place,
        "formula": stat.formula,
        "lowest": lowest if lowest > -MOST_IN_A_STAT else None,
        "highest": highest if highest < MOST_CHOSEN or stat.highest is not None else None,
        "default": default,
        "retired": stat.retired,
    }


@section
def own_rules(view: SeatView) -> OwnRules:
    world, is_gm = view.world, view.is_gm
    retired = [stat for stat in world.all(Stat) if stat.retired and is_gm]
    triggers = (it.model_dump() for it in world.all(CampaignTrigger) if it.public or is_gm)
    texts = sorted(world.all(RuleText), key=lambda text: text.place)
    return {
        "stats": [_stat_line(world, stat) for stat in (*stats_of(world).values(), *retired)],
        "triggers": [trigger if is_gm else without_secrets(trigger) for trigger in triggers],
        "rulings": [
            it.model_dump() if is_gm else without_secrets(it.model_dump()) for it in world.all(Ruling)
        ],
        "texts": [{**label(it), "text": it.text, "place": it.place} for it in texts],
    }


@section
def formula_words(view: SeatView) -> list[FormulaWord]:
    """What a field for a formula offers after `@`."""
    world = view.world
    own = own_words(world)
    rules = (name for rules in rule_sets(world) for name, value in rules if isinstance(value, int))
    return [
        *(FormulaWord(key, None) for key in own),
        *(FormulaWord(key, key) for key in WORDS if key not in ("hp", "rule", "target")),
        *(FormulaWord(TARGET + key, "target") for key in own),
        *(FormulaWord(f"rule.{name}", None) for name in rules),
    ]


@gm_section
def own_progress(view: SeatView) -> dict[str, bool]:
    """The steps from an empty game to its first fight, and whether each is done."""
    world = view.world
    return {
        "stats": bool(in_group(world, "attribute") or in_group(world, "skill")),
        "formulas": any(getattr(rules, name) for rules in rule_sets(world) for name in rules.formula_words),
        "gear": any(not card.retired for card in world.all(Card)),
        "monsters": bool(world.by_key(Monster.entity)),
        "kits": bool(world.by_key(Kit.entity)),
        "heroes": bool(heroes(world)),
    }


@gm_section
def samples(view: SeatView) -> list[SampleChoice]:
    """The characters that a formula can be tried with."""
    return sample_choices(view.world, sample_of(view.world, None))
