"""Drawings on the world map and on the field."""

from app.engine.kernel.registry import Feature
from app.engine.model.drawing import Drawing
from app.engine.rules.drawings.commands import Draw, EraseDrawings, ShareDrawings

FEATURE = Feature(
    "drawings", screen="drawings", entities=(Drawing,), commands=(Draw, EraseDrawings, ShareDrawings)
)
