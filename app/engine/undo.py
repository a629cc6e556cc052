"""Taking back an action by restoring what it replaced. Nobody writes an inverse by hand."""

from app.engine.characters.character import Character, Profile
from app.engine.command import Command
from app.engine.events import EVERYONE, GM_ONLY
from app.engine.fights.field import field_of
from app.engine.fights.fight import Exploration, Fighter, Figure
from app.engine.fights.placing import step_aside
from app.engine.game import Game
from app.engine.history import History
from app.engine.refusal import Refusal
from app.engine.settling import catch_up_with_the_editor
from app.engine.world import State


def _require_everyone_on_the_field(state: State) -> None:
    """A battle map may have been cut down since they left it, which changes nothing that they changed."""
    cells = [piece.cell for piece in state.all(Fighter)] + [piece.cell for piece in state.all(Figure)]
    if cells and not all(map(field_of(state).holds, cells)):
        raise Refusal("edited_since")


def _make_room(game: Game) -> None:
    """An edit may have put a hero or a monster on the map since, and undo leaves edits alone."""
    now, before = game.find(Exploration), game.base.find(Exploration)
    for figure in game.all(Figure):
        if figure is not game.base.find(Figure, figure.key):
            continue
        if now is None or before is None or now.field != before.field:
            for kind in (
                (Figure, Character, Profile) if game.get(Character, figure.key).monster else (Figure,)
            ):
                game.remove(kind, figure.key)
        elif game.get(Character, figure.key).alive:
            step_aside(game, figure)


class Undo(Command):
    """Take back the last action, with the answers it led to."""

    type = "undo"
    scope = "history"

    def run(self, game: Game) -> None:
        history = game.get(History)
        for entry in reversed(game.past):
            for change in entry.changes:
                if game.lookup(change.entity, change.key) != change.after:
                    raise Refusal("edited_since")
                game.replace(change.entity, change.key, change.before)
        _make_room(game)
        _require_everyone_on_the_field(game)
        catch_up_with_the_editor(game)
        game.action = history.action
        was_public = any(entry.is_public for entry in game.past)
        game.emit(
            "undone",
            audience=EVERYONE if was_public else GM_ONLY,
            action=history.action,
            secret={"command": history.command},
        )
