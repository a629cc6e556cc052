"""Carrying a subscriber's frames down a websocket, until either end is done."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.play.locking import in_thread
from app.play.rates import TooMany
from app.play.subscribers import Feed, Subscriber
from app.web.visits import Visit
from app.web.wires import WIRE

# "Policy violation": the browser shows that the link is gone, and tries again only now and then.
NOT_ADMITTED = 1008
TRY_LATER = 1013


async def stream(socket: WebSocket, visit: Visit, view: Hashable, make_feed: Callable[[], Feed]) -> None:
    broadcast, view = visit.room.broadcast, (visit.seat.key, visit.language, view)
    try:
        with ExitStack() as staying:
            # No change may fall between the making of a feed and its place among those that are told.
            async with visit.room.lock.held_for(visit.seat.key):
                broadcast.require_room_for(view, visit.token)
                feed = broadcast.subscribers.feed_of(view) or await in_thread(make_feed)
                subscriber = staying.enter_context(broadcast.watching(view, feed, visit.token))
            await _carry(socket, subscriber)
    except TooMany:
        await socket.close(TRY_LATER)


async def _carry(socket: WebSocket, subscriber: Subscriber) -> None:
    subscriber.wire = socket.scope.get("extensions", {}).get(WIRE, {}).get("wire")
    tasks = [asyncio.create_task(_send(socket, subscriber)), asyncio.create_task(_listen(socket, subscriber))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    for task in done:
        task.result()


async def _send(socket: WebSocket, subscriber: Subscriber) -> None:
    with suppress(WebSocketDisconnect):
        async for frame in subscriber.frames():
            await socket.send_text(frame)
        await socket.close(NOT_ADMITTED)


async def _listen(socket: WebSocket, subscriber: Subscriber) -> None:
    """Commands come by POST. All there is to hear is a browser asking whether its line is alive."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        if message.get("text") == "ping":
            subscriber.push('{"pong":true}')
            # No faster than a browser asks, whatever is sent.
            await asyncio.sleep(0.2)
