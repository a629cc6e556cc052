"""D5, D6: what a step sets off. Traps are sprung or disarmed, and a room's text is read out."""

from app.engine.dice.inline import ToldDice
from app.engine.geometry.cells import Cell
from app.engine.kernel.decisions import Step
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.model.character import Character
from app.engine.model.events.dungeons import TrapDisarmed, TrapSprung
from app.engine.model.events.travel import Story
from app.engine.model.fight import Exploration
from app.engine.model.fixtures import Room, Trap, here
from app.engine.model.system import sheets_of
from app.engine.rules.characters.scope import party_roller
from app.engine.rules.combat.movement import HeroSteps
from app.engine.rules.dungeons.handling import (
    DungeonAction,
    at_hand,
    named,
    play_fixture,
    require_stat_for,
    take_time,
)
from app.engine.rules.exploration.placing import on_the_field
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.fixtures import armed_traps, is_spent, known_armed_traps, note, set_found
from app.engine.rules.visibility.telling import mention, tell


def spring(game: Transaction, trap: Trap, victim: Character) -> None:
    """The table does not hear the text of one that a foe springs out of its sight."""
    is_watched = victim.side == "party" or is_public(game, victim)
    if trap.look == "trap":
        if is_public(game, victim):
            set_found(game, trap)
        tell(game, TrapSprung(character=mention(game, victim), thing=named(trap)))
    if not trap.repeats:
        note(game, "spent", trap.id)
    play_fixture(game, trap if is_watched else trap.but(text=""), victim)


class SpringTrap(Step):
    """Once the move that came onto it has been paid for."""

    stored_as = "spring_trap"

    trap: str
    victim: Key

    def run(self, game: Transaction) -> None:
        traps, victim = armed_traps(game) if game.find(Exploration) else [], game.find(Character, self.victim)
        trap = next((it for it in traps if it.key == self.trap), None)
        if trap and victim and victim.alive:
            spring(game, trap, victim)


def _read_out(game: Transaction, cells: list[Cell]) -> None:
    unread = [room for room in here(game, Room) if room.text and not is_spent(game, room)]
    for room in dict.fromkeys(it.key for cell in cells for it in unread if it.covers(cell)):
        note(game, "spent", (entered := game.get(Room, room)).id)
        game.emit(Story(text=ToldDice(entered.text, party_roller(game)).text, rule="D6"))


def follow_steps(game: Transaction) -> None:
    steps = game.local(HeroSteps)
    if (steps.cells or steps.traps) and game.find(Exploration):
        _read_out(game, steps.cells)
        game.then(*(SpringTrap(trap=trap.key, victim=victim) for victim, trap in steps.traps))
    steps.cells, steps.traps = [], []


def read_out_rooms(game: Transaction) -> None:
    """For heroes who did not walk there: they came by the stairs, or the GM put them there."""
    if game.find(Exploration) and here(game, Room):
        _read_out(game, [cell for character, cell in on_the_field(game) if character.side == "party"])


class Disarm(DungeonAction):
    """Disarm the trap with this id, from beside it. A failure springs it."""

    type = "disarm"

    thing: Key

    def act(self, game: Transaction, actor: Character) -> None:
        trap = at_hand(game, actor, known_armed_traps(game), self.thing)
        stat = require_stat_for(game, "disarm")
        take_time(game, actor)
        if sheets_of(game).check(game, actor, stat, "D5", trap.disarm_harder).success:
            note(game, "spent", trap.id)
            tell(game, TrapDisarmed(character=mention(game, actor), thing=named(trap)))
        else:
            spring(game, trap, game.get(Character, actor.key))
