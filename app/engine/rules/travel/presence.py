"""T14: who counts in the party."""

from typing import Literal

from pydantic import StrictBool

from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.events.travel import PresenceSet, Upkeep
from app.engine.model.fight import Fight, Fighter, piece_of
from app.engine.model.party import Party, TravelRules
from app.engine.rules.combat.ending import withdraw
from app.engine.rules.combat.lineup import AddFighter
from app.engine.rules.travel.food import mouths
from app.engine.rules.travel.odds import party_odds
from app.engine.rules.visibility.telling import mention, tell


def upkeep(state: State) -> Upkeep:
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


class SetPresence(Action):
    """Mark a hero `absent` (it neither eats nor counts) or a `companion` (it eats, but brings no Luck)."""

    type = "set_presence"
    works_in_pause = True

    character: Key
    absent: StrictBool | None = None
    companion: StrictBool | None = None

    def run(self, game: Transaction) -> None:
        hero, before = game.get(Character, self.character), upkeep(game)
        if hero.side != "party":
            raise Refusal("not_a_hero")
        if self.absent and game.find(Fighter, hero.key):
            withdraw(game, hero.key)
        is_back = self.absent is False and hero.absent and hero.alive
        hero = game.get(Character, hero.key)
        hero = game.put(hero.but(**self.model_dump(include={"absent", "companion"}, exclude_none=True)))
        presence: Literal["hero", "companion", "absent"] = (
            "absent" if hero.absent else "companion" if hero.companion else "hero"
        )
        tell(
            game,
            PresenceSet(
                character=mention(game, hero),
                presence=presence,
                before=before,
                after=upkeep(game),
                rule="T14",
            ),
        )
        if is_back and game.find(Fight) and not piece_of(game, hero.key):
            AddFighter(character=hero.key).run(game)
