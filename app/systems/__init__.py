"""The game systems. Nothing outside this package branches on a system's name."""

from app.engine.model.system import System
from app.systems.custom import Custom
from app.systems.d12 import D12
from app.systems.d20 import D20

_ALL: tuple[System, ...] = (D12(), D20(), Custom())

SYSTEMS = {system.key: system for system in _ALL}
