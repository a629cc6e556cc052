"""What is left of a deleted thing: its key, which nothing new may take, and its name."""

from app.engine.kernel.text import Text
from app.engine.kernel.world import Draft, Entity, State


class Deleted(Entity):
    """Its key is the thing's kind and key, as in `monster/wolf`."""

    entity = "deleted"
    is_edited = True

    name: Text


def delete(draft: Draft, thing: Entity, name: Text) -> None:
    draft.remove(type(thing), thing.key)
    draft.put(Deleted(key=f"{thing.entity}/{thing.key}", name=name))


def last_name(state: State, kind: str, key: str) -> Text:
    """What it is called, or was. Only the key is left of what format 1 deleted."""
    found = state.lookup(kind, key) or state.find(Deleted, f"{kind}/{key}")
    name: Text = getattr(found, "name", key)
    return name
