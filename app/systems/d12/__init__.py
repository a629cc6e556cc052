"""The d12 system: checks against 12 less a skill, and turns paid for with action points."""

from app.systems.d12.sheet import D12Sheets
from app.systems.d12.turns import D12Turns


class D12:
    key = "d12"
    package = __name__
    sheets = D12Sheets()
    turns = D12Turns()
