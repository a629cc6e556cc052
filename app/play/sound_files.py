"""A deleted sound's file is kept for Undo, until a new sound needs its room."""

from pathlib import Path

from app.engine.kernel.journal import Entry, Past
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.world import State
from app.engine.model.atmosphere import Sound
from app.store.assets import Assets


def _deleted_files(world: State, past: Past, assets: Assets) -> list[Path]:
    """Those deleted longest ago come first. The journal names them, so an upload under way is not one."""
    changes = (change for entry in past.changing([Sound.entity], 0) for change in entry.changes)
    gone = dict.fromkeys(it.before.file for it in changes if isinstance(it.before, Sound) and not it.after)
    listed = {sound.file for sound in world.all(Sound)}
    return [path for key in reversed(gone) if key not in listed and (path := assets.sound(key))]


def make_room(world: State, past: Past, assets: Assets, most: int) -> bool:
    """Bring the files within so many bytes. If the deleted ones do not free enough, none is erased."""
    if (excess := assets.sound_bytes() - most) <= 0:
        return True
    erased = []
    for path in _deleted_files(world, past, assets):
        erased.append(path)
        if (excess := excess - path.stat().st_size) <= 0:
            for it in erased:
                it.unlink(missing_ok=True)
            return True
    return False


def require_files_of_restored_sounds(entry: Entry, assets: Assets) -> None:
    for change in entry.changes if entry.reverts else ():
        if isinstance(change.after, Sound) and not change.before and not assets.sound(change.after.file):
            raise Refusal("sound_erased", name=change.after.name)
