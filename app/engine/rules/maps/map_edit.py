"""What the edits of one world map share."""

from app.engine.kernel.command import Command
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key


class MapEdit(Command):
    map: Key

    def screen(self, game: Transaction) -> str:
        return f"maps/{self.map}"
