"""Leaving a fight, and the ways it ends."""

from typing import Literal

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Action
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.battle_map import BattleMap, MapProgress
from app.engine.model.character import Character, travellers
from app.engine.model.events.combat import Ending, FightEnded, FighterRemoved, FigureRemoved
from app.engine.model.fight import Exploration, Fight, Fighter, Figure, is_contested, is_standing, standing
from app.engine.model.system import turns_of
from app.engine.rules.characters.happenings import happen
from app.engine.rules.combat.lineup import draw_in_bystanders
from app.engine.rules.effects.conditions import end_fight_conditions
from app.engine.rules.effects.triggers import fire_triggers
from app.engine.rules.exploration.posts import follow_posts, take_off
from app.engine.rules.exploration.visits import look_around, settle_exploration, stand_by_the_party
from app.engine.rules.items.loot import gather_loot
from app.engine.rules.visibility.sight import layout_of
from app.engine.rules.visibility.telling import mention, tell


def end_fight(game: Transaction, outcome: Ending) -> None:
    """On a battle map the party goes back to exploring, and whoever lives stays where they stand."""
    # First, so that the log closes on the outcome and the loot.
    fire_triggers(game)
    for character in standing(game):
        happen(game, "fight_end", character.key)
    for key in game.get(Fight).order:
        end_fight_conditions(game, key)
    # What these lay or spend outlasts the fight.
    fire_triggers(game)
    fight, is_exploring = game.get(Fight), game.find(Exploration) is not None
    game.emit(FightEnded(outcome=outcome, rounds=fight.round))
    if outcome == "victory":
        gather_loot(game, [game.get(Character, key) for key in fight.order])
    for key in fight.order:
        character, cell = game.get(Character, key), game.get(Fighter, key).cell
        is_summoned_ally = character.side == "party" and character.monster
        if is_exploring and (character.alive or character.side == "party") and not is_summoned_ally:
            game.remove(Fighter, key)
            game.put(Figure(key=key, cell=cell))
        else:
            take_off(game, key)
    if not is_exploring:
        game.remove(BattleMap, fight.field)
        game.remove(MapProgress, fight.field)
    game.remove(Fight)
    # Those who fled, or came to the table meanwhile.
    for hero in travellers(game):
        if game.find(Figure, hero.key) is None:
            stand_by_the_party(game, hero.key)


def settle_fight(game: Transaction) -> None:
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
        turns_of(game).pass_turn(game)


class EndFight(Action):
    """End the fight by flight or by talk."""

    type = "end_fight"
    scope = "fight"
    works_in_pause = True

    outcome: Literal["flight", "talk"]

    def run(self, game: Transaction) -> None:
        end_fight(game, self.outcome)


def withdraw(game: Transaction, key: str) -> None:
    """Take someone off the field. If the last of the party walks away, that is flight and no defeat."""
    piece = game.find(Figure, key) or game.get(Fighter, key)
    character = game.get(Character, key)
    tell(
        game,
        (FighterRemoved if isinstance(piece, Fighter) else FigureRemoved)(character=mention(game, character)),
    )
    if isinstance(piece, Figure):
        take_off(game, key)
        return
    # It keeps its place in the order until the turn has passed on from there, as the fallen do.
    game.remove(Fighter, key)
    if game.get(Fight).turn == key and is_contested(game):
        turns_of(game).pass_turn(game)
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

    def run(self, game: Transaction) -> None:
        withdraw(game, self.character)


def catch_up_with_the_editor(game: Transaction) -> None:
    """After an edit of the explored map, or an undo that goes back to before one."""
    if game.find(Exploration) and follow_posts(game, withdraw):
        settle(game)
