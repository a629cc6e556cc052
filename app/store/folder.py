"""Making a data folder fit to serve from."""

import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

import psutil

from app.store.files import MEGABYTE, durably
from app.store.locks import take_lock
from app.store.scratch import sweep

# SQLite makes two small files before it can even read, and a full disk has no room for them.
SPARE = Path("locks", "spare-room")
NETWORK_FILE_SYSTEMS = (
    *("nfs", "cifs", "smb", "afp", "webdav", "davfs", "9p", "vboxsf", "ceph", "glusterfs"),
    *("fuse.sshfs", "fuse.rclone", "fuse.glusterfs", "fuse.s3fs"),
)


def claim(data: Path, *, shared: bool) -> sqlite3.Connection:
    """For one server, until it is closed. Only servers that look for each other's changes can share."""
    lock = take_lock(data, "serving", seconds=1, busy="already_serving", shared=shared)
    for parent in (data, data / "backups"):
        sweep(parent)
    if not shared:
        for half_cut in data.glob("assets/*/cache/tiling"):
            shutil.rmtree(half_cut, ignore_errors=True)
    return lock


def keep_room_to_open(data: Path) -> None:
    """Set a megabyte aside while there is room, and give it up when there is none."""
    free = shutil.disk_usage(data).free
    with suppress(OSError):
        if free < MEGABYTE:
            (data / SPARE).unlink()
        elif free > 4 * MEGABYTE:
            # Random, or a file system that compresses would keep no room.
            with durably(data / SPARE) as file:
                file.write(os.urandom(MEGABYTE))


def is_on_a_network(data: Path) -> bool:
    path = data.resolve()
    mounts = [it for it in psutil.disk_partitions(all=True) if path.is_relative_to(it.mountpoint)]
    # Of two at one point, the later covers the earlier.
    mount = max(reversed(mounts), key=lambda it: len(it.mountpoint), default=None)
    is_remote = mount and (mount.fstype.startswith(NETWORK_FILE_SYSTEMS) or "remote" in mount.opts.split(","))
    return bool(is_remote) or path.drive.startswith("\\\\")
