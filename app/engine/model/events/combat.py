"""Events that fights have in every system."""

from typing import Literal

from app.engine.geometry.cells import Cell
from app.engine.kernel.events import Event
from app.engine.kernel.values import Json
from app.engine.model.events.parts import CharacterEvent

Force = Literal["push", "pull"]
Ending = Literal["victory", "defeat", "all_fell", "flight", "talk"]


class FightStarted(Event):
    type = "fight_started"

    distance: int | None
    rule: str


class FightEnded(Event):
    type = "fight_ended"

    outcome: Ending
    rounds: int


class RoundBegan(Event):
    type = "round"

    round: int


class TurnBegan(CharacterEvent):
    type = "turn"


class TurnEnded(CharacterEvent):
    type = "turn_ended"


class FighterAdded(CharacterEvent):
    type = "fighter_added"
    reveals = True


class FighterRemoved(CharacterEvent):
    type = "fighter_removed"

    fled: bool = False


class FighterPlaced(CharacterEvent):
    type = "fighter_placed"


class FigureAdded(CharacterEvent):
    type = "figure_added"


class FigureRemoved(CharacterEvent):
    type = "figure_removed"


class Moved(CharacterEvent):
    type = "moved"

    steps: int
    path: list[Cell]
    exploring: bool = False
    forced: Force | None = None
    # The further steps that difficult ground cost.
    slowed: int = 0
    # Of a foe that walked in or out of sight, the stretch that the party saw.
    watched: list[Cell] | None = None

    def public(self) -> Json:
        fields = super().public()
        if watched := fields.pop("watched", None):
            fields.pop("slowed", None)
            fields |= {"steps": len(watched) - 1, "path": watched}
        return fields


EVENTS = (
    FightStarted,
    FightEnded,
    RoundBegan,
    TurnBegan,
    TurnEnded,
    FighterAdded,
    FighterRemoved,
    FighterPlaced,
    FigureAdded,
    FigureRemoved,
    Moved,
)
