"""Leaving a fight, and the ways it ends."""

from typing import Literal

from app.engine.characters.character import Character, travellers
from app.engine.characters.telling import tell
from app.engine.command import Action
from app.engine.effects.conditions import end_fight_conditions
from app.engine.fights.exploring import look_around, settle_exploration, stand_by_the_party
from app.engine.fights.field import Field
from app.engine.fights.fight import Exploration, Fight, Fighter, Figure
from app.engine.fights.layout import layout_of
from app.engine.fights.lineup import draw_in_bystanders
from app.engine.fights.posts import take_off
from app.engine.fights.turns import is_contested, is_standing, standing
from app.engine.fights.visibility import Survey
from app.engine.game import Game
from app.engine.items.loot import gather_loot
from app.engine.values import Key

Outcome = Literal["victory", "defeat", "all_fell", "flight", "talk"]


def end_fight(game: Game, outcome: Outcome) -> None:
    """On a battle map the party goes back to exploring, and whoever lives stays where they stand."""
    fight, is_exploring = game.get(Fight), game.find(Exploration) is not None
    # First, so that the log closes on the outcome and the loot.
    for key in fight.order:
        end_fight_conditions(game, key)
    game.emit("fight_ended", outcome=outcome, rounds=fight.round)
    if outcome == "victory":
        gather_loot(game, [game.get(Character, key) for key in fight.order])
    for key in fight.order:
        character, cell = game.get(Character, key), game.get(Fighter, key).cell
        if is_exploring and (character.alive or character.side == "party"):
            game.remove(Fighter, key)
            game.put(Figure(key=key, cell=cell))
        else:
            take_off(game, key)
    if not is_exploring:
        game.remove(Field, fight.field)
        game.remove(Survey, fight.field)
    game.remove(Fight)
    # Those who fled, or came to the table meanwhile.
    for hero in travellers(game):
        if game.find(Figure, hero.key) is None:
            stand_by_the_party(game, hero.key)


def settle_fight(game: Game) -> None:
    """After any action: look around, end a fight that has lost a side, pass the turn on from the fallen."""
    if game.find(Exploration):
        settle_exploration(game)
    if game.find(Exploration) or (game.find(Fight) and layout_of(game).hides):
        look_around(game)
    if game.find(Fight) is None:
        return
    draw_in_bystanders(game)
    fight = game.get(Fight)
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


def withdraw(game: Game, key: str) -> None:
    """Take someone off the field. If the last of the party walks away, that is flight and no defeat."""
    piece = game.find(Figure, key) or game.get(Fighter, key)
    character = game.get(Character, key)
    tell(game, "fighter_removed" if isinstance(piece, Fighter) else "figure_removed", character=character)
    if isinstance(piece, Figure):
        take_off(game, key)
        return
    # It keeps its place in the order until the turn has passed on from there, as the fallen do.
    game.remove(Fighter, key)
    if game.get(Fight).turn == key and is_contested(game):
        game.system.turns.pass_turn(game)
    fight = game.get(Fight)
    order = tuple(other for other in fight.order if other != key)
    game.put(fight.but(order=order, turn=None if fight.turn == key else fight.turn))
    end_fight_conditions(game, key)
    take_off(game, key)
    if character.side == "party" and character.alive and all(it.side != "party" for it in standing(game)):
        end_fight(game, "flight")


class RemoveFighter(Action):
    """Take a fighter off the field. If it was acting, the next one acts."""

    type = "remove_fighter"
    works_in_pause = True

    character: Key

    def run(self, game: Game) -> None:
        withdraw(game, self.character)
