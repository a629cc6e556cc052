"""A replay as one seat may see it: the board at its start, and a spectator's frame for each command."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from pydantic_core import to_json

from app.engine.kernel.text import json_in, localise
from app.engine.kernel.values import Json
from app.engine.kernel.world import World
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS, board_of
from app.play.episodes import LONGEST, Episode, Span, describe, go_through
from app.play.room import Room
from app.store.journal import Journal
from app.store.marks import undos
from app.web.attack_cards import may_continue
from app.web.edits import edits
from app.web.errors import Missing
from app.web.rendering import Renderer
from app.web.scenes import LOG_LINES, Scene
from app.web.visits import Visit
from app.web.watching import with_lines

T = TypeVar("T")

# Working these out would ask today's rules what might be done, and nothing can be done in a replay.
LEFT_OUT = ("orders", "decisions", "waiting", "suggestions")
# The parts of the board that may lie on a picture.
MAPS = ("map", "field")
KEPT_PER_CAMPAIGN = 8
MOST_BYTES = 4_000_000
# A portrait on the board or in an edit to it, or a picture in a line.
PICTURE = re.compile(rb'(?:"portrait"(?::|\],)"|<img [^<>]*src=\\"pictures/)(\w+)')


class Recording(NamedTuple):
    episode: Episode
    # The campaign and the board, as they were just before.
    campaign: Json
    board: Json
    # JSON: `frames`, and whether the replay was `cut` short.
    text: str
    # The keys of the pictures that it shows.
    pictures: frozenset[str]
    # For each picture map, the world when it was last on show. Its tiles are fogged as they were then.
    worlds: dict[str, World]


_kept: WeakKeyDictionary[Room, dict[object, asyncio.Future[Recording]]] = WeakKeyDictionary()
# Apart from the default pool, so that no number of replays takes the threads that commits need.
_threads = ThreadPoolExecutor(2, "replays")


def in_replay_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_threads, work)


def _keep_worlds(worlds: dict[str, World], world: World, board: Json) -> None:
    backdrops = (board[name].get("backdrop") for name in MAPS if board.get(name))
    worlds |= {backdrop["picture"]: world.copy() for backdrop in backdrops if backdrop}


def _build(renderer: Renderer, visit: Visit, episode: Episode) -> Recording:
    journal, language = visit.room.journal, visit.language
    world = journal.world(episode.span.first - 1)
    scene = Scene(renderer, visit, SeatView(world, visit.seat))
    campaign = SECTIONS["campaign"](scene.view)
    first = board = board_of(scene.view, without=LEFT_OUT)
    frames: list[bytes] = []
    worlds: dict[str, World] = {}
    _keep_worlds(worlds, world, board)
    size, earlier = 0, list[Json]()
    for entry in go_through(journal, episode, world):
        scene, before = Scene(renderer, visit, SeatView(world, visit.seat)), board
        if entry.changes:
            board = board_of(scene.view, without=LEFT_OUT)
            _keep_worlds(worlds, world, board)
        told = entry.told_to(visit.seat)
        events = with_lines(scene, told, earlier if may_continue(told) else ())
        earlier = [*earlier[-LOG_LINES:], *told]
        if (changes := edits(before, board)) or events:
            frames.append(json_in(language, {"edits": changes, "events": events}))
            size += len(frames[-1])
        if size > MOST_BYTES:
            break
    cut = size > MOST_BYTES or episode.span.last - episode.span.first > LONGEST
    text = b'{"cut":%b,"frames":[%b]}' % (to_json(cut), b",".join(frames))
    opening = {**localise(first, language), "replay": True}
    pictures = frozenset(key.decode() for key in PICTURE.findall(to_json(opening) + text))
    return Recording(episode, campaign, opening, visit.redact_links(text.decode()), pictures, worlds)


@lru_cache(maxsize=64)
def _as_of(journal: Journal, span: Span, seq: int) -> tuple[Episode, int] | None:
    """The episode, and how much of it is undone. Every tile asks, so it is kept until the next command."""
    # A span that reached into the future would show the live table.
    episode = describe(journal, span) if span.last <= seq else None
    return (episode, undos(journal, episode.action, span.last)) if episode else None


async def episode_at(room: Room, span: Span | None) -> tuple[Episode, int]:
    found = await in_replay_thread(partial(_as_of, room.journal, span, room.world.seq)) if span else None
    if found is None:
        raise Missing("no_replay")
    return found


async def recording_of(renderer: Renderer, visit: Visit, span: Span | None) -> Recording:
    """Built once for all who ask together, and kept until something in it is undone."""
    episode, taken_back = await episode_at(visit.room, span)
    kept = _kept.setdefault(visit.room, {})
    key = (span, visit.seat, visit.language, taken_back)
    if key not in kept:
        await visit.room.require_rate(visit.seat, "replays", visit.room.services.settings.replays_per_minute)

    def forget_a_failure(done: asyncio.Future[Recording]) -> None:
        """Its traceback holds the room, which could then never leave `_kept`."""
        if done.cancelled() or done.exception():
            kept.pop(key, None)

    building = kept.pop(key, None)
    if building is None:
        building = in_replay_thread(partial(_build, renderer, visit, episode))
        building.add_done_callback(forget_a_failure)
    kept[key] = building
    while len(kept) > KEPT_PER_CAMPAIGN:
        del kept[next(iter(kept))]
    return await asyncio.shield(building)
