"""What must hold whatever is played, over seeded random play in each system."""

import json
from random import Random

import pytest

from app.engine.kernel.history import last_action
from app.engine.kernel.seats import GM, SPECTATOR, Seat
from app.engine.kernel.world import World
from app.engine.model.character import Character
from app.engine.model.encounter_table import Table as EncounterTable
from app.engine.model.fight import Fighter
from app.engine.model.party import Party
from app.engine.model.world_map import Place
from app.engine.views.sections import SECTIONS
from tests.support.random_play import next_command
from tests.support.table import GAMES, Table, section
from tests.support.twin_secrets import LURKER, NOTES, next_pair

COMMANDS = 150
pytestmark = [pytest.mark.parametrize("system", GAMES), pytest.mark.slow]
seeds = pytest.mark.parametrize("seed", range(2))


def commands(table, seed, count=COMMANDS):
    random = Random(seed)
    return (next_command(table.view(), random) for _ in range(count))


def test_the_bot_gets_to_march_starve_fight_kill_hide_and_undo(system):
    """Without this, the properties below could hold of play in which nothing happens."""
    heard = set()
    for seed in range(3):
        table = Table(system, "demo", seed)
        for seat, command in commands(table, seed):
            table.attempt(seat, command)
        assert len(table.journal) > COMMANDS // 2
        heard |= {event["type"] for event in table.log()}
    assert heard >= {
        "encounter_roll",
        "hunger",
        "fight_started",
        "damage",
        "died",
        "revealed",
        "undone",
        "said",
    }


@seeds
def test_an_action_and_then_undo_restores_the_state(system, seed):
    table, undone = Table(system, "demo", seed), 0
    for seat, command in commands(table, seed):
        before, action = table.state(), last_action(table.world)
        table.attempt(seat, command)
        if last_action(table.world) == table.world.seq != action:
            table.do("undo")
            assert table.state() == before, command
            undone += 1
            # The game goes on with other dice.
            table.attempt(seat, command)
    assert undone > COMMANDS // 4


@seeds
def test_a_whole_evening_can_be_undone_step_by_step(system, seed):
    table = Table(system, "demo", seed)
    start = table.state()
    for seat, command in commands(table, seed):
        before = table.world.copy()
        table.attempt(seat, command)
        if table.world.seq > before.seq and table.journal[-1].action is None:
            # Undo leaves edits alone, so this evening has none.
            table.world = before
            table.journal.pop()
    assert table.state() != start
    for _ in range(COMMANDS):
        if last_action(table.world) is not None:
            table.do("undo")
    assert table.state() == start


def reloaded(world, already):
    """The world through JSON and back. What an earlier call made is not made again, for speed."""
    entities = [
        already.get(id(entity))
        or world.system.registry.entity(entity.entity, json.loads(entity.model_dump_json()))
        for entity in world.entities()
    ]
    already.update({id(entity): entity for entity in entities})
    return World(world.system, entities, world.seq)


@seeds
def test_saving_and_loading_between_any_two_commands_changes_no_outcome(system, seed):
    live, saved, already = Table(system, "demo", seed), Table(system, "demo", seed), {}
    for seat, command in commands(live, seed):
        saved.world = reloaded(saved.world, already)
        assert saved.world.entities() == live.world.entities()
        assert saved.attempt(seat, command) == live.attempt(seat, command), command
    assert saved.view() == live.view()


def received(table, seat, *, everything):
    """The view and the latest events or, now and then, every section that a page could ask for."""
    if not everything:
        return json.dumps(
            [table.view(seat), [entry.told_to(seat) for entry in table.journal[-1:]]], default=dict
        )
    names = list(SECTIONS)
    return repr([section(table.world, seat, name, subject) for name in names for subject in ("", LURKER)])


def with_secret_lore(table, note):
    """A place under the fog, and a note of the GM's on every place and table row."""
    world = table.world
    table.put(*(place.but(secret=note) for place in world.all(Place)))
    table.put(Place(key="far", map=world.get(Party).map, cell=(499, 499), name=note))
    for found in world.all(EncounterTable):
        table.put(found.but(rows=tuple(row.but(secret=note) for row in found.rows)))
    return table


@seeds
def test_two_runs_that_differ_only_in_a_secret_give_players_and_spectators_the_same_bytes(system, seed):
    runs = [with_secret_lore(Table(system, "demo", seed), note) for note in NOTES]
    random, with_lurker = Random(seed), 0
    for number in range(COMMANDS):
        sender, pair = next_pair(runs[0].view(), random)
        outcomes = [table.attempt(sender, command) for table, command in zip(runs, pair, strict=True)]
        lurkers = [table.world.find(Character, LURKER) for table in runs]
        if any(lurker and not lurker.hidden for lurker in lurkers):
            break
        assert sender == GM.key or outcomes[0] == outcomes[1]
        for seat in (SPECTATOR, *runs[0].world.all(Seat)[:2]):
            first, second = (received(table, seat, everything=number % 15 == 14) for table in runs)
            assert first == second, pair
        with_lurker += runs[0].world.find(Fighter, LURKER) is not None
    assert with_lurker > 0
    assert runs[0].log() != runs[1].log()
