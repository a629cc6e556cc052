"""Leaving a fight, and the ways it ends."""

from typing import Literal

from app.engine.characters.character import Character, Profile
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.effects.conditions import end_fight_conditions
from app.engine.fights.field import Field
from app.engine.fights.fight import Fight, Fighter
from app.engine.fights.turns import is_contested, is_standing, standing
from app.engine.game import Game
from app.engine.items.loot import gather_loot
from app.engine.values import Key

Outcome = Literal["victory", "defeat", "all_fell", "flight", "talk"]


def _dismiss(game: Game, key: str) -> None:
    """A bestiary monster exists only for its fight."""
    end_fight_conditions(game, key)
    game.remove(Fighter, key)
    if game.get(Character, key).monster:
        game.remove(Character, key)
        game.remove(Profile, key)


def end_fight(game: Game, outcome: Outcome) -> None:
    fight = game.get(Fight)
    game.emit("fight_ended", outcome=outcome, rounds=fight.round)
    if outcome == "victory":
        gather_loot(game, [game.get(Character, key) for key in fight.order])
    for key in fight.order:
        _dismiss(game, key)
    game.remove(Field, fight.field)
    game.remove(Fight)


def settle_fight(game: Game) -> None:
    """After any action: end a fight that has lost a side, and pass the turn on from the fallen."""
    fight = game.find(Fight)
    if fight is None:
        return
    sides = {character.side for character in standing(game)}
    if len(sides) < 2:
        end_fight(game, "victory" if "party" in sides else "defeat" if sides else "all_fell")
    elif fight.turn is None or not is_standing(game, fight.turn):
        game.system.turns.pass_turn(game)


class EndFight(Action):
    """End the fight by flight or by talk."""

    type = "end_fight"
    scope = "fight"
    works_in_pause = True

    outcome: Literal["flight", "talk"]

    def run(self, game: Game) -> None:
        end_fight(game, self.outcome)


class RemoveFighter(Action):
    """Take a fighter off the field. If it was acting, the next one acts."""

    type = "remove_fighter"
    works_in_pause = True

    character: Key

    def run(self, game: Game) -> None:
        character = game.get(Character, game.get(Fighter, self.character).key)
        tell(game, "fighter_removed", character=character)
        # It keeps its place in the order until the turn has passed on from there, as the fallen do.
        game.remove(Fighter, character.key)
        if game.get(Fight).turn == character.key and is_contested(game):
            game.system.turns.pass_turn(game)
        fight = game.get(Fight)
        order = tuple(key for key in fight.order if key != character.key)
        game.put(fight.but(order=order, turn=None if fight.turn == character.key else fight.turn))
        _dismiss(game, character.key)
