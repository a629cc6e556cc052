"""Every command and kind of entity that a system has. To add one, write its class; nothing lists it."""

import inspect
import pkgutil
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from app.engine.command import Command
from app.engine.refusal import Invalid
from app.engine.system import System
from app.engine.values import Json
from app.engine.world import Entity


@dataclass(frozen=True)
class Catalogue:
    commands: dict[str, type[Command]]
    entities: dict[str, type[Entity]]

    def command(self, data: Json) -> Command:
        fields = dict(data)
        name = fields.pop("type", None)
        if not isinstance(name, str) or name not in self.commands:
            raise Invalid("unknown_command", field="type", type=str(name)[:64])
        return self.commands[name].model_validate(fields)

    def entity(self, kind: str, data: Json) -> Entity:
        return self.entities[kind].model_validate(data)


@cache
def catalogue(system: System) -> Catalogue:
    """A system's class replaces the engine's of the same name, which is how it adds fields to a card."""
    classes = [*_classes_in("app.engine"), *_classes_in(system.package)]
    return Catalogue(
        commands={
            found.type: found for found in classes if issubclass(found, Command) and hasattr(found, "type")
        },
        entities={
            found.entity: found for found in classes if issubclass(found, Entity) and hasattr(found, "entity")
        },
    )


def _classes_in(package: str) -> list[type]:
    modules = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return [
        found
        for module in modules
        for _, found in inspect.getmembers(import_module(module.name), inspect.isclass)
        if found.__module__ == module.name
    ]
