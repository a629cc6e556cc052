"""A character's abilities and pools: what each ability can be used on, or the reason against it."""

from typing import NotRequired

from app.engine.kernel.preview import Offer, for_reading
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.values import Json
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.stat import stats_of
from app.engine.model.system import CheckOdds, limits_of, system_of
from app.engine.rules.abilities.aiming import abilities_of, candidates, targets_of, uses_left
from app.engine.rules.abilities.using import UseAbility
from app.engine.rules.characters.pools import pays_for_abilities
from app.engine.rules.characters.stats import MOST, Numbers
from app.engine.rules.visibility.characters import is_public
from app.engine.views.labels import CardView, Label, card_view, label


class AimOption(Offer):
    target: str | None
    # Of an area: all whom it would fall on.
    caught: NotRequired[list[str]]
    check: CheckOdds | None
    hardest: CheckOdds | None


class AbilityOption(CardView):
    uses_left: int | None
    aims: list[AimOption]


class PoolView(Label):
    value: int
    most: int
    lowest: int
    pays_for_abilities: bool


def _aim(state: State, seat: Seat, actor: Character, card: Card, target: Character | None) -> AimOption:
    named: Json = {"target": target.key} if target else {}
    command, struck, reason = UseAbility(actor=actor.key, ability=card.key, **named), [], None
    try:
        falls_on = targets_of(state, *command.meant(state, seat))
        # To strike is to be seen.
        struck = [it for it in falls_on if is_public(state, it) or (card.is_hostile and it.key == actor.key)]
    except Refusal as refusal:
        reason = refusal.told()
    checks = (
        system_of(state).abilities.odds(state, actor, card, each) for each in struck or [target or actor]
    )
    # Shots at several get harder with the distance: these are the best and the worst.
    shown = sorted(filter(None, checks), key=lambda check: check.get("needs", 0))
    option: AimOption = {
        "target": target.key if target else None,
        "check": shown[0] if shown else None,
        "hardest": shown[-1] if shown else None,
        "command": command.as_sent(),
        "why_not": reason,
    }
    if card.area:
        option["caught"] = [each.key for each in struck]
    return option


def ability_options(state: State, seat: Seat, actor: Character) -> list[AbilityOption]:
    """Each has one aim for each possible target, or a single one if it is not aimed. Those in range lead."""
    shown: list[AbilityOption] = []
    state = for_reading(state)
    for card in abilities_of(state, actor):
        targets = candidates(state, actor, card) if card.is_aimed else []
        aims = [_aim(state, seat, actor, card, target) for target in targets or (None,)]
        aims.sort(key=lambda aim: aim["why_not"] is not None)
        shown.append({**card_view(card), "uses_left": uses_left(actor, card), "aims": aims})
    return shown


def pool_views(state: State, character: Character) -> list[PoolView]:
    numbers, pools = Numbers(state, character), (it for it in stats_of(state).values() if it.group == "pool")
    return [
        {
            **label(it),
            "value": numbers(it.key),
            "most": numbers(MOST + it.key),
            "lowest": limits_of(state, it).lowest,
            "pays_for_abilities": pays_for_abilities(state, character, it.key),
        }
        for it in pools
    ]
