"""The game systems. Nothing outside this package branches on a system's name."""

from app.engine.system import System
from app.systems.d12 import D12

SYSTEMS: dict[str, System] = {system.key: system for system in (D12(),)}
