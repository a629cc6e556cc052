"""Taking back an action by restoring what it replaced. Nobody writes an inverse by hand."""

from app.engine.kernel.command import Command
from app.engine.kernel.events import EVERYONE, GM_ONLY, Event
from app.engine.kernel.history import History
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.transaction import Transaction


class Undone(Event):
    type = "undone"

    action: int
    command: str

    def secrets(self) -> tuple[str, ...]:
        return ("command",)


class Undo(Command):
    """Take back the last action, with the answers it led to."""

    type = "undo"
    scope = "history"

    def run(self, game: Transaction) -> None:
        history = game.get(History)
        for entry in reversed(game.past):
            for change in entry.changes:
                if game.lookup(change.entity, change.key) != change.after:
                    raise Refusal("edited_since")
                game.replace(change.entity, change.key, change.before)
        for hook in game.system.registry.after_revert:
            hook(game)
        game.action = history.action
        was_public = any(entry.is_public for entry in game.past)
        game.emit(Undone(action=history.action, command=history.command), EVERYONE if was_public else GM_ONLY)
