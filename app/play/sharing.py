"""Links to single replays. Each is a link of its own with no seat behind it, so it opens nothing else."""

from app.engine.kernel.refusal import Refusal
from app.play.episodes import Span, span_of
from app.play.room import Room
from app.store.keys import REPLAY_LINK

MOST_SHARED = 100


def span_of_link(name: str) -> Span | None:
    return span_of(name.removeprefix(REPLAY_LINK)) if name.startswith(REPLAY_LINK) else None


def shared(room: Room) -> dict[Span, str]:
    """The tokens of the replays that are shared now, newest first."""
    # Sharing and revoking each raise the link's generation, so an odd one is shared.
    spans = (span_of_link(name) for name, generation in room.links.generations.items() if generation % 2)
    return {
        span: room.links.token(REPLAY_LINK + span.key) for span in sorted(filter(None, spans), reverse=True)
    }


async def set_shared(room: Room, span: Span, on: bool) -> None:
    if on and span not in shared(room) and len(shared(room)) >= MOST_SHARED:
        raise Refusal("too_many_shared", most=MOST_SHARED)
    # The second try is for a double click, whose two requests cancel each other out.
    for _ in range(2):
        if (span in shared(room)) != on:
            await room.reissue(REPLAY_LINK + span.key)
