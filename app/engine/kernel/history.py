"""Which action undo would take back."""

from app.engine.kernel.world import Entity, State


class History(Entity):
    """The last action. Undoing it restores this entity too, which then names the action before."""

    entity = "history"
    scope = "history"
    action: int
    command: str


def last_action(state: State) -> int | None:
    history = state.find(History)
    return history.action if history else None
