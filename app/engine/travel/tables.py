"""T18: encounter tables."""

from typing import Annotated

from pydantic import Field

from app.engine.dice.notation import Formula
from app.engine.values import Key, Number, Text, Title, Value
from app.engine.world import Entity

Distance = Annotated[int, Field(strict=True, ge=0, le=60)]


class Foes(Value):
    monster: Key
    count: Formula = "1"
    hidden: bool = False


class Row(Value):
    low: Number
    high: Number
    # Read out to the table once the GM accepts it. The secret stays with the GM.
    text: Text
    secret: Text = ""
    foes: tuple[Foes, ...] = ()
    distance: Distance = 4
    # Given, or taken if it comes out below 0.
    food: Formula | None = None


class Table(Entity):
    entity = "table"
    name: Title
    die: Formula = "1d12"
    rows: tuple[Row, ...] = ()

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.low <= total <= row.high), None)
