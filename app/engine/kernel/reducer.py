"""The one way in: a world, a command and dice give an entry or a refusal."""

from collections.abc import Sequence
from random import Random

from pydantic import ValidationError

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Action, Command
from app.engine.kernel.decisions import Decision
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.history import History, last_action
from app.engine.kernel.journal import Entry
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.staleness import require_fresh, stamp
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import World


def decide(world: World, seat: Seat, command: Command, random: Random, past: Sequence[Entry] = ()) -> Entry:
    """Work out what a command does, leaving the world as it is. `past` holds the last action, for undo."""
    command.authorise(world, seat)
    for guard in world.system.registry.guards:
        guard(world, seat, command)
    require_fresh(world, seat, command)
    game = Transaction(world, Dice(random, command.dice), seat, past)
    try:
        if isinstance(command, Action):
            carry_out(game, command)
        else:
            command.run(game)
        changes = game.changes()
        # `but` does not validate and loading does: what could not be read back must not be written.
        for change in changes:
            if change.after:
                world.system.registry.entity(change.entity, change.after.model_dump())
    except ValidationError as error:
        raise Refusal("past_a_limit") from error
    return Entry(
        seq=game.seq,
        seat=seat.key,
        command=command.as_sent(),
        action=game.action,
        rolls=tuple(game.dice.rolls),
        events=tuple(game.events),
        changes=changes,
    )


def advance(world: World, entry: Entry) -> None:
    """Apply a committed entry. No rule runs here, so old history survives new rules."""
    world.apply(entry.changes)
    world.seq = entry.seq
    stamp(world, entry)


def carry_out(game: Transaction, action: Action) -> None:
    if not action.works_in_pause and game.by_key(Decision.entity):
        raise Refusal("paused")
    game.action = action.action(game)
    action.run(game)
    game.run_steps()
    settle(game)
    if not (game.events or game.changes()):
        # Undo would have nothing to take back.
        game.action = None
    elif game.action != last_action(game):
        game.put(History(action=game.action, command=action.type))
