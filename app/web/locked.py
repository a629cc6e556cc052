"""Reading the world in a thread, under the campaign's lock: the cost of a route grows with its campaign."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar, cast

from app.play.links import Unknown
from app.play.locking import in_thread
from app.web.rendering import Renderer
from app.web.scenes import Scene
from app.web.visits import Visit

P = ParamSpec("P")
T = TypeVar("T")


def in_locked_thread(
    read: Callable[Concatenate[Visit, P], T],
) -> Callable[Concatenate[Visit, P], Awaitable[T]]:
    """Run a plain function of a `visit` in a thread, while no command changes its campaign."""

    @wraps(read)
    async def waiting(visit: Visit, *arguments: P.args, **named: P.kwargs) -> T:
        async with visit.room.lock.held_for(visit.seat.key):
            # The link may have been revoked during the wait.
            if not visit.room.links.admits(visit.token):
                raise Unknown("bad_link")
            return await in_thread(partial(read, visit, *arguments, **named))

    return cast(Callable[Concatenate[Visit, P], Awaitable[T]], waiting)


@in_locked_thread
def with_scene(visit: Visit, renderer: Renderer, show: Callable[[Scene], T]) -> T:
    return show(Scene(renderer, visit, visit.view()))


async def rendered(visit: Visit, renderer: Renderer, template: str, /, **values: object) -> str:
    return await with_scene(visit, renderer, lambda scene: scene.render(template, **values))
