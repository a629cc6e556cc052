"""The bus between several processes. While Redis is down play goes on, a poll behind."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from app.engine.kernel.values import Json
from app.play.bus import MINUTE, LocalBus, this_minute

logger = logging.getLogger(__name__)

CHANNEL = "waytable"
TIMEOUT_SECONDS = 1.0
MOST_UNSENT = 10_000


class RedisBus:
    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(url, socket_connect_timeout=TIMEOUT_SECONDS, retry=Retry(NoBackoff(), 0))
        self._process = secrets.token_hex(8)
        self._unsent: asyncio.Queue[str] = asyncio.Queue(MOST_UNSENT)
        self._up = False
        self._alone = LocalBus()

    def publish(self, message: Json) -> None:
        if self._up:
            with suppress(asyncio.QueueFull):
                self._unsent.put_nowait(json.dumps({**message, "from": self._process}))

    async def listen(self, hear: Callable[[Json], None]) -> None:
        try:
            while True:
                try:
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._receive(hear))
                        tasks.create_task(self._send())
                except* (RedisError, OSError):
                    if self._up:
                        logger.warning(
                            "Redis cannot be reached. Other processes' changes will come by polling."
                        )
                    self._up = False
                await asyncio.sleep(TIMEOUT_SECONDS)
        finally:
            await self._redis.aclose()

    async def count(self, key: str) -> int:
        counted = await self._alone.count(key)
        if self._up:
            name = f"{CHANNEL}:{this_minute()}:{key}"
            try:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    together = self._redis.pipeline()
                    together.incr(name)
                    together.expire(name, 2 * MINUTE)
                    counted, _ = await together.execute()
            except (RedisError, OSError):
                logger.warning("Redis did not answer, so this process counts requests by itself.")
        return counted

    async def _receive(self, hear: Callable[[Json], None]) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(CHANNEL)
            self._up = True
            while True:
                received = await subscription.get_message(ignore_subscribe_messages=True, timeout=MINUTE)
                if received and (message := json.loads(received["data"]))["from"] != self._process:
                    hear(message)

    async def _send(self) -> None:
        while True:
            message = await self._unsent.get()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._redis.publish(CHANNEL, message)
