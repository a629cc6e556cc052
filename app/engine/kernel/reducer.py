"""The one way in: a world, a command and dice give an entry or a refusal."""

from random import Random

from pydantic import ValidationError

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Action, Command
from app.engine.kernel.decisions import Decision
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.history import record
from app.engine.kernel.journal import Entry, Past
from app.engine.kernel.rebasing import rebased
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.staleness import require_fresh, stamp
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State, World


def decide(world: World, seat: Seat, command: Command, random: Random, past: Past | None = None) -> Entry:
    """Work out what a command does, leaving the world as it is."""
    command.authorise(world, seat)
    for guard in world.system.registry.guards:
        guard(world, seat, command)
    require_fresh(world, seat, command)

    def run_on(state: State) -> Transaction:
        game = Transaction(state, Dice(random, command.dice), seat, past)
        if isinstance(command, Action):
            carry_out(game, command)
        else:
            command.run(game)
        return game

    try:
        game = run_on(world)
        if command.may_collide(world):
            game = rebased(game, command, run_on)
        changes = game.changes()
        # `but` does not validate and loading does: what could not be read back must not be written.
        for change in changes:
            if change.after:
                world.system.registry.entity(change.entity, change.after.model_dump())
    except ValidationError as error:
        raise Refusal("past_a_limit") from error
    if not game.reverts:
        record(game, command, changes)
    return Entry(
        seq=game.seq,
        seat=seat.key,
        command=command.as_sent(),
        action=game.action,
        rolls=tuple(game.dice.rolls),
        events=tuple(game.events),
        changes=game.changes(),
        reverts=game.reverts,
    )


def advance(world: World, entry: Entry) -> None:
    """Apply a committed entry. No rule runs here, so old history survives new rules."""
    world.apply(entry.changes)
    world.seq = entry.seq
    stamp(world, entry)


def carry_out(game: Transaction, action: Action) -> None:
    if not action.works_in_pause and game.by_key(Decision.entity):
        raise Refusal("paused")
    game.forget_locals()
    game.action = action.action(game)
    action.run(game)
    game.run_steps()
    settle(game)
    if not (game.events or game.changes()):
        # Undo would have nothing to take back.
        game.action = None
