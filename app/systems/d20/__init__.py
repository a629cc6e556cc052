"""The d20 system: a die plus ranks against a number, and rounds of single blows that alternate."""

from app.systems.d20.sheet import D20Sheets
from app.systems.d20.turns import D20Turns


class D20:
    key = "d20"
    package = __name__
    sheets = D20Sheets()
    turns = D20Turns()
