"""Play every fight in the encounter tables against the demo party, and print how the party fares."""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from app.engine.characters.bestiary import Monster, spawn
from app.engine.characters.character import heroes
from app.engine.command import Command
from app.engine.decisions import Answer, pending
from app.engine.dice.notation import roll
from app.engine.dice.odds import chance_between
from app.engine.dice.source import Dice
from app.engine.fights.fight import Fight
from app.engine.fights.lineup import start_fight
from app.engine.fights.turns import PlayTurn
from app.engine.game import Game
from app.engine.reducer import advance, decide
from app.engine.seats import GM
from app.engine.travel.tables import Outcome, Row, Table
from app.engine.world import World
from app.play.founding import found_world
from app.systems import SYSTEMS

# A fight that is still going after this many commands counts as not won.
MOST_COMMANDS = 2000


class Tally(NamedTuple):
    """One fight's result, or the mean of several. All but `rounds` are shares from 0 to 1."""

    won: float
    someone_died: float
    health_lost: float
    rounds: float
    unfinished: float


def mean(tallies: Sequence[Tally], weights: Sequence[float] = ()) -> Tally:
    weights = weights or [1] * len(tallies)
    columns = zip(*tallies, strict=True)
    sums = (sum(value * weight for value, weight in zip(column, weights, strict=True)) for column in columns)
    return Tally(*(total / sum(weights) for total in sums))


def fights_in(table: Table) -> Iterator[tuple[Row, Outcome]]:
    """With those that a check may lead to."""
    for row in table.rows:
        outcomes = (row, row.check.success, row.check.failure) if row.check else (row,)
        yield from ((row, outcome) for outcome in outcomes if outcome.foes)


def _meet(world: World, outcome: Outcome, random: Random) -> None:
    game = Game(world, Dice(random))
    foes = [
        spawn(game, game.get(Monster, group.monster), hidden=group.hidden)
        for group in outcome.foes
        for _ in range(roll(group.count, game.dice).total)
    ]
    start_fight(game, foes, outcome.distance)
    game.run_steps()
    world.apply(game.changes())
    world.seq = game.seq


def _next_command(world: World, fight: Fight) -> Command:
    """Heroes defend as monsters do, by a decision's first option."""
    if decisions := pending(world):
        return Answer(decision=decisions[0].key, option=decisions[0].question.options[0])
    return PlayTurn(actor=fight.turn)


def play(system: str, outcome: Outcome, random: Random) -> Tally:
    """One fight, from full health. Nobody flees or opens the pack."""
    world = found_world(SYSTEMS[system], "demo")
    health, rounds = sum(hero.hp for hero in heroes(world)), 0
    _meet(world, outcome, random)
    for _ in range(MOST_COMMANDS):
        if (fight := world.find(Fight)) is None:
            break
        rounds = fight.round
        advance(world, decide(world, GM, _next_command(world, fight), random))
    party, unfinished = heroes(world), world.find(Fight) is not None
    return Tally(
        won=not unfinished and any(hero.alive for hero in party),
        someone_died=not all(hero.alive for hero in party),
        health_lost=1 - sum(hero.hp for hero in party) / health,
        rounds=rounds,
        unfinished=unfinished,
    )


def measure(system: str, table: Table, fights: int, seed: int) -> list[tuple[Row, Outcome, Tally]]:
    """Each row has dice of its own, so that editing one leaves the others' figures as they were."""
    measured = []
    for row, outcome in fights_in(table):
        random = Random(f"{seed} {table.key} {row.low}")
        measured.append((row, outcome, mean([play(system, outcome, random) for _ in range(fights)])))
    return measured


def overall(table: Table, measured: Sequence[tuple[Row, Outcome, Tally]]) -> Tally:
    """Rows count by how often they are rolled."""
    chances = [float(chance_between(table.die, row.low, row.high) or 0) for row, _, _ in measured]
    return mean([tally for _, _, tally in measured], chances)


def _line(label: str, tally: Tally) -> str:
    shares = f"{tally.won:5.0%} {tally.someone_died:8.0%} {tally.health_lost:12.0%} {tally.rounds:7.1f}"
    return f"{label:<56}{shares}" + (f"  ({tally.unfinished:.0%} unfinished)" if tally.unfinished else "")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/balance", description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--fights", type=int, default=40, help="for each row, 1 to 1000 (default: 40)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--table", default="", help="only tables with this in their key")
    asked = parser.parse_args()
    if not 1 <= asked.fights <= 1000:
        parser.error("--fights must be from 1 to 1000")
    world = found_world(SYSTEMS[asked.system], "demo")
    tables = [table for table in world.all(Table) if asked.table in table.key and any(fights_in(table))]
    if not tables:
        parser.error(f"no table with a fight has {asked.table!r} in its key")
    for table in sorted(tables, key=lambda table: table.key):
        print(f"\n{table.key:<56}  won  a death  health lost  rounds")
        measured = measure(asked.system, table, asked.fights, asked.seed)
        for row, outcome, tally in measured:
            foes = ", ".join(f"{group.count} {group.monster}" for group in outcome.foes)
            print(_line(f"{row.low:>3}-{row.high:<3} {foes}", tally))
        print(_line("  all its fights", overall(table, measured)), flush=True)


if __name__ == "__main__":
    main()
