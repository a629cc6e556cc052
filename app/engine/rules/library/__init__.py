"""What the GM writes: cards, recipes, monsters, vendors and encounter tables."""

from app.engine.kernel.registry import Feature
from app.engine.model.deleted import Deleted
from app.engine.model.events.library import EVENTS
from app.engine.rules.library.commands import CopyInLibrary, DeleteFromLibrary, SaveToLibrary

FEATURE = Feature(
    "library", events=EVENTS, entities=(Deleted,), commands=(SaveToLibrary, CopyInLibrary, DeleteFromLibrary)
)
