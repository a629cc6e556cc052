"""Every command there is, with fields made up from its schema: it is done or refused, and never crashes."""

import json
from random import Random

import pytest
from pydantic import ValidationError

from app.engine.kernel.seats import GM, SPECTATOR, Seat
from tests.support.inventor import Inventor
from tests.support.random_play import next_command
from tests.support.table import GAMES, Table

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", GAMES)
def test_any_command_is_done_or_refused_and_leaves_a_world_that_can_be_saved_and_shown(system, seed):
    table, random = Table(system, "demo", seed), Random(seed)
    known = table.world.system.registry
    schemas = {name: command.model_json_schema() for name, command in sorted(known.commands.items())}
    done = set()
    for _ in range(60):
        table.attempt(*next_command(table.view(), random))
        world, entries = table.world, len(table.journal)
        for name in random.sample(sorted(schemas), 20):
            table.world = world.copy()
            command = {**Inventor(world, random, schemas[name]).fields(schemas[name]), "type": name}
            try:
                known.command(command)
            except ValidationError:
                continue
            table.attempt(random.choice(["gm"] * 6 + sorted(world.by_key(Seat.entity))), command)
            for entry in table.journal[entries:]:
                done.add(name)
                for change in entry.changes:
                    stored = change.after and json.loads(change.after.model_dump_json())
                    assert change.after == (stored and known.entity(change.entity, stored)), command
                json.dumps([table.view(), table.view(SPECTATOR), entry.told_to(GM)], default=dict)
            del table.journal[entries:]
        table.world = world
    assert len(done) > len(schemas) // 3
