"""Only what a feature lists is registered, and only once."""

import pytest

from app.engine.features import FEATURES
from app.engine.kernel.command import Action, Command
from app.engine.kernel.decisions import Stored
from app.engine.kernel.events import Event
from app.engine.kernel.registry import Feature, Registry
from app.engine.kernel.world import Entity
from app.engine.rules.exploration.doors import SetDoor
from app.systems import SYSTEMS


class Slam(SetDoor):
    pass


class Stranger(Action):
    type = "set_door"


def test_a_subclass_takes_over_nothing_by_existing():
    assert Registry(FEATURES).commands["set_door"] is SetDoor


def test_a_name_that_is_registered_twice_is_an_error():
    with pytest.raises(TypeError, match="Slam and SetDoor are both registered as 'set_door'"):
        Registry([*FEATURES, Feature("test", commands=(Slam,))])


def test_a_feature_replaces_a_command_by_saying_so_and_only_with_a_subclass():
    assert Registry([*FEATURES, Feature("test", replaces=(Slam,))]).commands["set_door"] is Slam
    with pytest.raises(TypeError, match="must be a subclass"):
        Registry([*FEATURES, Feature("test", replaces=(Stranger,))])


def descendants(family):
    return {found for child in family.__subclasses__() for found in (child, *descendants(child))}


@pytest.mark.parametrize(
    ("family", "name"), [(Command, "type"), (Entity, "entity"), (Stored, "stored_as"), (Event, "type")]
)
def test_nothing_that_has_a_stored_name_was_left_out_of_the_lists(family, name):
    lists = ("entities", "commands", "steps", "events", "replaces")
    features = [feature for system in SYSTEMS.values() for feature in system.registry.features]
    listed = {it for feature in features for field in lists for it in getattr(feature, field, ())}
    written = {it for it in descendants(family) if name in vars(it) and it.__module__.startswith("app.")}
    assert written - listed == set()
