"""Who counts in the party, leaving it for good, and what the dead leave behind."""

from pydantic import StrictBool

from app.engine.characters.character import Character, Profile, public_character
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.fights.fight import Fighter
from app.engine.game import Game
from app.engine.items.cards import Item
from app.engine.items.coins import Coins
from app.engine.items.holders import receive
from app.engine.refusal import Refusal
from app.engine.travel.food import mouths
from app.engine.travel.odds import party_odds
from app.engine.travel.party import Party, TravelRules
from app.engine.values import Json, Key
from app.engine.world import State


def upkeep(state: State) -> Json:
    """T2, T14: what the party eats on each cell, and the Luck that it travels with."""
    food = len(mouths(state, state.get(Party).unfed)) * state.get(TravelRules).food_per_cell
    odds = party_odds(state)
    return {
        "food": food,
        "luck": odds.luck,
        "players": odds.players,
        "rating": odds.rating,
        "bonus": odds.bonus,
    }


def belongings(character: Character) -> tuple[Item, ...]:
    return (*character.hands, *character.worn.values(), *character.pack)


def _require_off_the_field(state: State, *keys: str) -> None:
    if any(state.find(Fighter, key) for key in keys):
        raise Refusal("not_while_fighting")


class SetPresence(Action):
    """Mark a hero `absent` (it neither eats nor counts) or a `companion` (it eats, but brings no Luck)."""

    type = "set_presence"

    character: Key
    absent: StrictBool | None = None
    companion: StrictBool | None = None

    def run(self, game: Game) -> None:
        hero, before = game.get(Character, self.character), upkeep(game)
        if hero.side != "party":
            raise Refusal("not_a_hero")
        if self.absent:
            _require_off_the_field(game, hero.key)
        hero = game.put(hero.but(**self.model_dump(include={"absent", "companion"}, exclude_none=True)))
        presence = "absent" if hero.absent else "companion" if hero.companion else "hero"
        # The sums would count a hidden traveller, so only the GM gets them.
        sums = {"before": before, "after": upkeep(game)}
        tell(game, "presence_set", character=hero, presence=presence, secret=sums, rule="T14")


class RemoveCharacter(Action):
    """Remove a character from the campaign, with everything that it carries."""

    type = "remove_character"

    character: Key

    def run(self, game: Game) -> None:
        character = game.get(Character, self.character)
        _require_off_the_field(game, character.key)
        tell(game, "character_removed", character=character)
        game.remove(Character, character.key)
        game.remove(Profile, character.key)


class PassOnGear(Action):
    """Put everything that a dead hero held, wore and carried, coins too, in the pack of a living one."""

    type = "pass_on_gear"
    players_may = True
    acts_for = "character"

    character: Key
    to: Key

    def run(self, game: Game) -> None:
        dead, heir = game.get(Character, self.character), public_character(game, game.seat, self.to)
        if dead.alive:
            raise Refusal("still_alive")
        if not heir.alive or heir.side != "party":
            raise Refusal("not_an_heir", field="to")
        if not (belongings(dead) or dead.purse):
            raise Refusal("nothing_left")
        _require_off_the_field(game, dead.key, heir.key)
        receive(game, heir, belongings(dead), dead.purse)
        game.put(dead.but(hands=(), worn={}, pack=(), purse=Coins()))
        tell(game, "gear_passed_on", character=dead, heir=heir)
