"""T8: a day's rest, and a new day."""

import math
from collections.abc import Collection
from fractions import Fraction

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Keys
from app.engine.kernel.world import State
from app.engine.model.character import Character, travellers
from app.engine.model.effect import When
from app.engine.model.events.parts import Cause
from app.engine.model.events.travel import CampMade, DayBegan, PartyLost, Rested, RestedHungry
from app.engine.model.fight import require_peace
from app.engine.model.party import Party, TravelRules, add_food
from app.engine.rules.characters.health import heal, set_health
from app.engine.rules.characters.stats import stat
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.effects.conditions import refresh_characters
from app.engine.rules.effects.triggers import fire_for_each, fire_triggers
from app.engine.rules.travel.food import hunger_damage, who_eats
from app.engine.rules.travel.march import Rations, RationsDetails
from app.engine.rules.travel.weather import Dawn
from app.engine.rules.visibility.telling import mention, tell


def rest_healing(state: State, character: Character) -> int:
    share = Fraction(state.get(TravelRules).rest_heal_percent, 100)
    return math.ceil(stat(state, character, "max_hp") * share)


def start_day(game: Transaction, *after: When) -> None:
    """The triggers of what it comes `after` fire in the new day, or what they do would end at once."""
    party, has_travellers = game.get(Party), bool(travellers(game))
    game.put(party.but(day=party.day + 1))
    game.emit(DayBegan(day=party.day + 1, rule="T8"))
    refresh_characters(game)
    for when in (*after, "new_day"):
        fire_for_each(game, when, travellers(game))
    if has_travellers and not travellers(game):
        game.emit(PartyLost(rule="T6"))
    game.then(Dawn())


def _go_hungry(game: Transaction, hero: Character) -> None:
    rules, damage = game.get(TravelRules), min(hero.hp, hunger_damage(game, hero))
    tell(
        game,
        RestedHungry(
            character=mention(game, hero),
            before=hero.hp,
            hp=hero.hp - damage,
            damage=damage,
            percent=rules.hunger_percent,
            base=rules.hunger_base,
            rule="T4",
        ),
    )
    happen(game, "hungry", hero.key, amount=damage)
    set_health(game, hero.key, hero.hp - damage)


def rest(game: Transaction, fed: Collection[str]) -> None:
    rules = game.get(TravelRules)
    food = -add_food(game, -len(fed) * rules.food_per_cell)
    game.emit(Rested(food=food, left=game.get(Party).food, percent=rules.rest_heal_percent, rule="T8"))
    for hero in travellers(game):
        if hero.key not in fed:
            _go_hungry(game, hero)
        elif hero.hp < stat(game, hero, "max_hp"):
            heal(game, hero.key, rest_healing(game, hero), Cause(rule="T8"))
    fire_triggers(game)
    if not travellers(game):
        game.emit(PartyLost(rule="T6"))
    start_day(game, "rest")


class RestRations(Rations):
    """T5 holds in camp as it does on the road."""

    stored_as = "rest_rations"

    def ration(self, state: State) -> int:
        return state.get(TravelRules).food_per_cell

    def details(self, state: State, seat: Seat) -> RationsDetails:
        return {**super().details(state, seat), "resting": True}

    def serve(self, game: Transaction, fed: Collection[str]) -> None:
        rest(game, fed)


class Rest(Action):
    """Rest for a day. Those who eat heal and the `unfed` go hungry; if food is short, the party is asked."""

    type = "rest"
    scope = "party"

    unfed: Keys | None = None

    def run(self, game: Transaction) -> None:
        require_peace(game)
        if not travellers(game):
            raise Refusal("nobody_travels")
        if any(game.get(Character, key).side != "party" for key in self.unfed or ()):
            raise Refusal("not_a_traveller", field="unfed")
        unfed = game.get(Party).unfed if self.unfed is None else self.unfed
        fed = who_eats(game, unfed, game.get(TravelRules).food_per_cell)
        if fed is None:
            game.emit(CampMade(rule="T8"))
            game.ask(RestRations(unfed=unfed))
        else:
            rest(game, fed)


class NewDay(Action):
    """Start a new day by hand: nobody eats or heals."""

    type = "new_day"
    scope = "party"

    def run(self, game: Transaction) -> None:
        require_peace(game)
        start_day(game)
