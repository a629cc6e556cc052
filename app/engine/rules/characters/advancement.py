"""C6, A3: the GM awards points and abilities, and the player spends the points."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.events.characters import (
    AbilityLearnt,
    AbilityLost,
    Advanced,
    PointsAwarded,
    TalentGained,
    TalentLost,
)
from app.engine.model.fight import require_off_the_field
from app.engine.model.stat import stats_of
from app.engine.model.system import Price, limits_of, sheets_of
from app.engine.model.talent import talents_of
from app.engine.rules.characters.acting import CharacterAction, ForSome
from app.engine.rules.characters.health import keep_within_limits
from app.engine.rules.characters.roster import require_ability, require_talent
from app.engine.rules.characters.stats import rank
from app.engine.rules.visibility.telling import mention, tell, tell_numbers


def price_of(state: State, character: Character, name: str) -> Price | None:
    """What the next rank of this stat costs, or this talent."""
    if talent := talents_of(state).get(name):
        return Price(sheets_of(state).talent_cost(state) if talent.cost is None else talent.cost)
    known = stats_of(state).get(name)
    return sheets_of(state).price(state, character, known) if known else None


def affordable(state: State, character: Character, name: str) -> Price:
    """Its price, if it can be bought now."""
    known, price = stats_of(state).get(name), price_of(state, character, name)
    if price is None:
        raise Refusal("not_for_points", field="name")
    if name in character.talents or (
        known and rank(state, character, name) >= limits_of(state, known).highest
    ):
        raise Refusal("at_its_best")
    if character.points < price.points:
        raise Refusal("too_few_points", cost=price.points, points=character.points)
    require_off_the_field(state, character.key)
    return price


class AwardPoints(ForSome):
    """Give `points` for advancement to `characters`, or with none to every traveller."""

    type = "award_points"
    works_in_pause = True

    points: Annotated[int, Field(strict=True, ge=1, le=1000)]

    def run(self, game: Transaction) -> None:
        for character in self.chosen(game):
            total = game.put(character.but(points=character.points + self.points)).points
            tell(game, PointsAwarded(character=mention(game, character), points=self.points, total=total))


class Advance(CharacterAction):
    """Spend awarded points on the next rank of the stat, or on the talent, with this `name`."""

    type = "advance"

    name: Key

    def act(self, game: Transaction, character: Character) -> None:
        price, counters = affordable(game, character, self.name), dict(character.counters)
        if price.counter and price.from_counter:
            counters[price.counter] -= price.from_counter
        paid = character.but(points=character.points - price.points, counters=counters)
        if self.name in talents_of(game):
            game.put(paid.but(talents=(*paid.talents, self.name)))
            tell(game, TalentGained(character=mention(game, character), talent=self.name, cost=price.points))
        else:
            value = rank(game, character, self.name) + 1
            game.put(paid.but(stats={**paid.stats, self.name: value}))
            tell(
                game,
                Advanced(character=mention(game, character), stat=self.name, value=value, **price.told()),
            )
        keep_within_limits(game, character.key)


class TeachAbility(Action):
    """Let a character know an ability card, or with `known` false forget it."""

    type = "teach_ability"
    works_in_pause = True

    character: Key
    ability: Key
    known: StrictBool = True

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        if self.known == (self.ability in character.abilities):
            raise Refusal("ability_known" if self.known else "ability_unknown", field="ability")
        if self.known:
            require_ability(game, self.ability, "ability")
        others = tuple(key for key in character.abilities if key != self.ability)
        game.put(character.but(abilities=(*others, self.ability) if self.known else others))
        kind = AbilityLearnt if self.known else AbilityLost
        event = kind(character=mention(game, character), ability=game.get(Card, self.ability).name)
        tell_numbers(game, event)


class TeachTalent(Action):
    """Give a character a talent for nothing, or with `known` false take it away."""

    type = "teach_talent"
    works_in_pause = True

    character: Key
    talent: Key
    known: StrictBool = True

    def run(self, game: Transaction) -> None:
        character = game.get(Character, self.character)
        if self.known == (self.talent in character.talents):
            raise Refusal("no_effect", field="talent")
        others, who = tuple(key for key in character.talents if key != self.talent), mention(game, character)
        if self.known:
            require_talent(game, self.talent, "talent")
            tell_numbers(game, TalentGained(character=who, talent=self.talent, cost=0))
        else:
            tell_numbers(game, TalentLost(character=who, talent=self.talent))
        game.put(character.but(talents=(*others, self.talent) if self.known else others))
        keep_within_limits(game, character.key)
