"""C6, A3: the GM awards points and abilities, and the player spends the points."""

from typing import Annotated

from pydantic import Field, StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.events import GM_ONLY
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
)
from app.engine.model.fight import Fighter
from app.engine.model.system import Price, sheets_of
from app.engine.rules.characters.acting import CharacterAction, ForSome
from app.engine.rules.characters.roster import require_ability
from app.engine.rules.visibility.telling import mention, tell


def rank(state: State, character: Character, name: str) -> int:
    """What the character has of its own, without gear or conditions."""
    return sheets_of(state).stat(state, character.but(hands=(), worn={}, conditions=()), name)


def affordable(state: State, character: Character, name: str) -> Price:
    """The price of a stat's next rank or of a talent, if it can be bought now."""
    sheets = sheets_of(state)
    known, is_talent = sheets.stats(state).get(name), name in sheets.talents(state)
    price = sheets.price(state, character, name) if known or is_talent else None
    if price is None:
        raise Refusal("not_for_points", field="name")
    if name in character.talents or (known and rank(state, character, name) >= known.highest):
        raise Refusal("at_its_best")
    if character.points < price.points:
        raise Refusal("too_few_points", cost=price.points, points=character.points)
    if state.find(Fighter, character.key):
        raise Refusal("not_while_fighting")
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
        if self.name in sheets_of(game).talents(game):
            game.put(paid.but(talents=(*paid.talents, self.name)))
            tell(game, TalentGained(character=mention(game, character), talent=self.name, cost=price.points))
        else:
            value = rank(game, character, self.name) + 1
            game.put(paid.but(stats={**paid.stats, self.name: value}))
            tell(
                game,
                Advanced(character=mention(game, character), stat=self.name, value=value, **price.told()),
            )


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
        if character.side == "party":
            tell(game, event)
        else:
            game.emit(event, GM_ONLY)
