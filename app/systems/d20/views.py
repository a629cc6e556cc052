"""A character's d20 side: what anyone can tell at a glance, and what the sheet adds."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character, has_open_numbers
from app.engine.model.events.parts import Term
from app.engine.model.stat import in_group
from app.systems.d20.blows import Way, armed_for, blows
from app.systems.d20.checks import added, listed
from app.systems.d20.defence import STANCES, Stance, class_terms, in_stance, stance_of
from app.systems.d20.experience import strokes
from app.systems.d20.pools import Aim, D20Fighter, Hand, actions_a_round, pools
from app.systems.d20.rules import D20Rules


class GuardView(TypedDict):
    stance: Stance
    ac: int
    terms: list[Term]


class PoolView(TypedDict):
    hand: Hand
    name: Text
    left: int
    of: int


class Glance(TypedDict):
    stance: Stance
    aim: NotRequired[Aim]
    pools: NotRequired[list[PoolView]]


class BlowView(TypedDict):
    name: Text
    icon: str
    actions: int
    bonus: int
    edge: int
    multiplier: int
    force: int
    percent_more: int


class AttackView(TypedDict):
    key: Way
    blows: list[BlowView]


class ArmView(TypedDict):
    card: str
    name: Text
    quality: int


class D20SheetView(TypedDict):
    stance: Stance
    guards: list[GuardView]
    attacks: list[AttackView]
    strokes: dict[str, int]
    quality_max: int
    arms: list[ArmView]


def _guard(state: State, character: Character, stance: Stance) -> GuardView:
    """Against a blow. A dodger also loses the size of whatever weapon comes."""
    standing = in_stance(character, stance)
    penalty = state.get(D20Rules).deflect_penalty if stance == "deflect" else 0
    terms = (*class_terms(state, standing, is_open=has_open_numbers(standing)), ("deflecting", -penalty))
    return {"stance": stance, "ac": added(terms), "terms": listed(terms)}


def guards(state: State, character: Character) -> list[GuardView]:
    return [_guard(state, character, stance) for stance in STANCES]


def at_a_glance(state: State, character: Character) -> Glance:
    shown: Glance = {"stance": stance_of(character)}
    if fighter := state.find(D20Fighter, character.key):
        shown["aim"] = fighter.aim
        shown["pools"] = []
        for hand, arm in pools(state, character).items():
            actions = actions_a_round(state, character, arm)
            shown["pools"].append(
                {"hand": hand, "name": arm.card.name, "left": fighter.left(hand, actions), "of": actions}
            )
    return shown


def _attack(state: State, character: Character, way: Way) -> AttackView:
    return {
        "key": way,
        "blows": [
            {
                "name": blow.arm.card.name,
                "icon": blow.arm.card.icon,
                "actions": blow.pool,
                "bonus": added(blow.check.terms),
                "edge": added(blow.edge),
                "multiplier": blow.arm.card.multiplier,
                "force": added(blow.force),
                "percent_more": blow.percent_more,
            }
            for blow in blows(state, character, way)
        ],
    }


def sheet_view(state: State, character: Character) -> D20SheetView:
    rules = state.get(D20Rules)
    carried = ((item, state.get(Card, item.card)) for item in (*character.hands, *character.pack))
    return {
        "stance": stance_of(character),
        "guards": guards(state, character),
        "attacks": [_attack(state, character, way) for way in armed_for(state, character)],
        "strokes": {
            skill: count for skill in in_group(state, "skill") if (count := strokes(character, skill))
        },
        "quality_max": rules.item_quality_max,
        "arms": [
            {"card": card.key, "name": card.name, "quality": item.quality}
            for item, card in carried
            if card.type in ("weapon", "shield", "ammunition")
        ],
    }
