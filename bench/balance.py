"""Play every fight in the encounter tables against the demo party, and print how the party fares."""

import argparse
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from app.engine.dice.odds import odds
from app.engine.kernel.world import World
from app.engine.model.character import heroes
from app.engine.model.encounter_table import Outcome, Row, Table
from app.engine.rules.trials.forecast import Tally, fights_in, rehearse
from app.play.founding import Setup, found_world, ready_packs
from app.systems import SYSTEMS

# A system with a library of its own goes by its key, and a ready pack by `system/pack`.
GAMES = {
    f"{key}/{pack}" if pack else key: (system, Setup(pack or None))
    for key, system in SYSTEMS.items()
    for pack in ready_packs(key) or [""]
}


def demo_of(game: str) -> World:
    system, setup = GAMES[game]
    return found_world(system, "demo", setup=setup)


class Fate(NamedTuple):
    """How the party fares on average. All but `rounds` are shares from 0 to 1."""

    won: float
    someone_died: float
    health_lost: float
    rounds: float
    unfinished: float


def mean(fates: Sequence[Fate], weights: Sequence[float] = ()) -> Fate:
    weights = weights or [1] * len(fates)
    columns = zip(*fates, strict=True)
    sums = (sum(value * weight for value, weight in zip(column, weights, strict=True)) for column in columns)
    return Fate(*(total / sum(weights) for total in sums))


def measure(game: str, table: Table, fights: int, seed: int) -> list[tuple[Row, Outcome, Fate]]:
    """Each row has dice of its own, so that editing one leaves the others' figures as they were."""
    world, measured = demo_of(game), []
    health = sum(hero.hp for hero in heroes(world))
    for row in table.rows:
        for outcome in fights_in(row):
            random = Random(f"{seed} {table.key} {row.low}")
            tally = sum((rehearse(world, outcome, random) for _ in range(fights)), Tally())
            sums = (tally.won, tally.with_a_death, tally.health_lost / health, tally.rounds, tally.unfinished)
            measured.append((row, outcome, Fate(*(total / fights for total in sums))))
    return measured


def overall(table: Table, measured: Sequence[tuple[Row, Outcome, Fate]]) -> Fate:
    """Rows count by how often they are rolled."""
    totals = (odds(table.die) or {}).items()
    chances = [
        float(sum(it for total, it in totals if row.low <= total <= row.high)) for row, _, _ in measured
    ]
    return mean([fate for _, _, fate in measured], chances)


def _line(label: str, fate: Fate) -> str:
    shares = f"{fate.won:5.0%} {fate.someone_died:8.0%} {fate.health_lost:12.0%} {fate.rounds:7.1f}"
    return f"{label:<56}{shares}" + (f"  ({fate.unfinished:.0%} unfinished)" if fate.unfinished else "")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/balance", description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--fights", type=int, default=40, help="for each row, 1 to 1000 (default: 40)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--table", default="", help="only tables with this in their key")
    asked = parser.parse_args()
    if not 1 <= asked.fights <= 1000:
        parser.error("--fights must be from 1 to 1000")
    world = demo_of(asked.game)
    named = [table for table in world.all(Table) if asked.table in table.key]
    tables = [table for table in named if any(any(fights_in(row)) for row in table.rows)]
    if not tables:
        parser.error(f"no table with a fight has {asked.table!r} in its key")
    for table in sorted(tables, key=lambda table: table.key):
        print(f"\n{table.key:<56}  won  a death  health lost  rounds")
        measured = measure(asked.game, table, asked.fights, asked.seed)
        for row, outcome, fate in measured:
            foes = ", ".join(f"{group.count} {group.monster}" for group in outcome.foes)
            print(_line(f"{row.low:>3}-{row.high:<3} {foes}", fate))
        print(_line("  all its fights", overall(table, measured)), flush=True)


if __name__ == "__main__":
    main()
