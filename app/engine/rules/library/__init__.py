"""What the GM writes: the library, and the stats, triggers and text of the rules."""

from app.engine.kernel.registry import Feature
from app.engine.model.campaign import RuleText
from app.engine.model.deleted import Deleted
from app.engine.model.events.library import EVENTS
from app.engine.rules.library.commands import CopyInLibrary, DeleteFromLibrary, ImportToLibrary, SaveToLibrary
from app.engine.rules.library.wholeness import LIBRARY_IS_WHOLE, RULES_ARE_WHOLE

FEATURE = Feature(
    "library",
    checks=(LIBRARY_IS_WHOLE, RULES_ARE_WHOLE),
    screen="library",
    events=EVENTS,
    entities=(Deleted, RuleText),
    commands=(ImportToLibrary, SaveToLibrary, CopyInLibrary, DeleteFromLibrary),
)
