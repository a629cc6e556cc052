"""What the GM writes: cards, recipes, monsters, vendors and encounter tables."""

from app.engine.kernel.registry import Feature
from app.engine.model.deleted import Deleted
from app.engine.model.events.library import EVENTS
from app.engine.rules.library.commands import CopyInLibrary, DeleteFromLibrary, ImportToLibrary, SaveToLibrary
from app.engine.rules.library.wholeness import LIBRARY_IS_WHOLE

FEATURE = Feature(
    "library",
    checks=(LIBRARY_IS_WHOLE,),
    screen="library",
    events=EVENTS,
    entities=(Deleted,),
    commands=(ImportToLibrary, SaveToLibrary, CopyInLibrary, DeleteFromLibrary),
)
