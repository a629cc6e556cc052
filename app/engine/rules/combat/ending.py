"""Leaving a fight, and the ways it ends."""

from typing import Literal

from pydantic import StrictBool

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Action
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Keys
from app.engine.model.battle_map import BattleMap, MapProgress
from app.engine.model.character import Character, travellers
from app.engine.model.events.combat import Ending, FightEnded, FighterRemoved, FigureRemoved
from app.engine.model.fight import (
    Exploration,
    Fight,
    Fighter,
    Figure,
    is_contested,
    piece_of,
    standing,
    takes_turns,
    taking_turns,
)
from app.engine.model.system import turns_of
from app.engine.rules.characters.acting import OnTokens
from app.engine.rules.characters.roster import leave_post
from app.engine.rules.characters.trigger_queue import happen
from app.engine.rules.combat.lineup import draw_in_bystanders
from app.engine.rules.combat.sides import change_side
from app.engine.rules.effects.conditions import end_fight_conditions
from app.engine.rules.effects.triggers import fire_triggers
from app.engine.rules.exploration.posts import follow_posts, take_off
from app.engine.rules.exploration.visits import look_around, settle_exploration, stand_by_the_party
from app.engine.rules.items.loot import gather_loot
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.sight import layout_of
from app.engine.rules.visibility.telling import mention, tell


def _stand_down(game: Transaction, character: Character, outcome: Ending) -> None:
    """Take one fighter out of a fight that has ended. On a battle map the living stay as figures."""
    key, cell = character.key, game.get(Fighter, character.key).cell
    if outcome == "victory" and character.side == "foes" and character.down:
        # At the party's mercy, until it moves on.
        leave_post(game, character)
        character = game.put(character.but(side="neutral", met=is_public(game, character), post=None))
    is_summoned_ally = character.side == "party" and character.is_passing
    if game.find(Exploration) and (character.alive or character.side == "party") and not is_summoned_ally:
        game.remove(Fighter, key)
        game.put(Figure(key=key, cell=cell))
    elif character.side == "neutral" and character.alive:
        game.remove(Fighter, key)
    else:
        take_off(game, key)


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
        _stand_down(game, game.get(Character, key), outcome)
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
    if not is_contested(game):
        sides = {character.side for character in taking_turns(game)}
        end_fight(game, "victory" if "party" in sides else "defeat" if sides else "all_fell")
    elif fight.turn is None or not takes_turns(game, fight.turn):
        turns_of(game).pass_turn(game)


class EndFight(Action):
    """End the fight by flight or by talk. The foes to `keep` stay on as neutrals."""

    type = "end_fight"
    scope = "fight"
    works_in_pause = True

    outcome: Literal["flight", "talk"]
    keep: Keys = ()

    def run(self, game: Transaction) -> None:
        for key in dict.fromkeys(self.keep):
            if (foe := game.get(Character, game.get(Fighter, key).key)).side != "foes":
                raise Refusal("not_a_foe", field="keep")
            change_side(game, foe, "neutral")
        end_fight(game, self.outcome)


def withdraw(game: Transaction, key: str, *, fled: bool = False) -> None:
    """Take someone off the field. If the last of the party walks away, that is flight and no defeat."""
    piece = game.find(Figure, key) or game.get(Fighter, key)
    character = game.get(Character, key)
    if isinstance(piece, Figure):
        tell(game, FigureRemoved(character=mention(game, character)))
        take_off(game, key)
        return
    removed = FighterRemoved(character=mention(game, character))
    tell(game, removed.but(fled=True) if fled else removed)
    # It keeps its place in the order until the turn has passed on from there, as the fallen do.
    game.remove(Fighter, key)
    if game.get(Fight).turn == key and is_contested(game):
        turns_of(game).pass_turn(game)
    fight = game.get(Fight)
    order = tuple(other for other in fight.order if other != key)
    game.put(fight.but(order=order, turn=None if fight.turn == key else fight.turn))
    end_fight_conditions(game, key)
    take_off(game, key)
    if character.side == "party" and character.is_up and all(it.side != "party" for it in standing(game)):
        end_fight(game, "flight")


class RemoveFighter(OnTokens):
    """Take a `character` or several `characters` off the field. The log says so if they `fled`."""

    type = "remove_fighter"

    fled: StrictBool = False

    def act(self, game: Transaction, character: Character) -> None:
        # The last hero to leave has ended the fight for the rest.
        if piece_of(game, character.key) or not piece_of(game.base, character.key):
            withdraw(game, character.key, fled=self.fled)


def catch_up_with_the_editor(game: Transaction) -> None:
    """Bring the explored map's monsters in line with its posts, after an edit or an undo past one."""
    if game.find(Exploration) and follow_posts(game, withdraw):
        settle(game)
