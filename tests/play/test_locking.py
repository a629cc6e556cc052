"""Long work runs in a thread. Its campaign waits for it, and no other does."""

import asyncio
import gc
import threading
import weakref
from random import Random
from types import SimpleNamespace

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.play import locking, subscribers
from app.play import room as rooms
from app.play.links import Unknown
from app.play.lobby import Lobby
from app.settings import Settings
from app.web.locked import in_locked_thread
from app.web.visits import Visit
from tests.support.loops import run_async


@pytest.fixture
def in_lobby(tmp_path):
    async def main(story):
        lobby = Lobby(Settings(data=tmp_path))
        async with lobby.open():
            return await story(lobby)

    return lambda story: run_async(main(story))


class Threads:
    """A feed whose frames say where they were made."""

    def __init__(self, may_run_on_loop):
        self.may_run_on_loop = may_run_on_loop

    def everything(self, *_):
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return "thread"
        return "loop"

    change = everything

    def signal(self, signal):
        return None


def spectating(room):
    return Visit(room, SPECTATOR, room.links.token(SPECTATOR.key), "en")


async def fighting(lobby):
    room = await lobby.create("d12", "demo", None)
    await room.submit(GM, {"type": "start_fight", "monsters": {"wolf": 3}})
    return room


def test_a_slow_page_holds_up_only_its_own_campaign(in_lobby):
    started, finish = threading.Event(), threading.Event()

    @in_locked_thread
    def page(visit):
        started.set()
        finish.wait(10)

    async def story(lobby):
        own, other = [await lobby.create("d12", "blank", None) for _ in range(2)]
        reading = asyncio.ensure_future(page(spectating(own)))
        await asyncio.to_thread(started.wait, 10)
        waiting = asyncio.ensure_future(own.submit(GM, {"type": "set_food", "food": 1}))
        await other.submit(GM, {"type": "set_food", "food": 1})
        # Not even a reader who hangs up lets the world move under the thread.
        reading.cancel()
        await other.submit(GM, {"type": "set_food", "food": 2})
        assert own.world.seq == 0
        finish.set()
        assert (await waiting).seq == 1

    in_lobby(story)


def test_a_link_that_is_revoked_while_its_page_waits_gets_no_page(in_lobby):
    async def story(lobby):
        room = await lobby.create("d12", "blank", None)
        async with room.lock.held():
            reading = asyncio.ensure_future(in_locked_thread(lambda visit: "secret")(spectating(room)))
            await room.links.revoke(SPECTATOR.key)
        with pytest.raises(Unknown):
            await reading

    in_lobby(story)


def test_an_action_that_starts_again_in_a_thread_rolls_the_same_dice(in_lobby, monkeypatch):
    monkeypatch.setattr(rooms, "SystemRandom", lambda: Random(1))

    async def rolls(lobby, dice_in_time):
        room, clock = await fighting(lobby), iter([0] * (1 + dice_in_time))
        with monkeypatch.context() as patch:
            patch.setattr(locking, "time", SimpleNamespace(thread_time=lambda: next(clock, 1)))
            effect = {"kind": "healing", "amount": "10d6"}
            entry = await room.submit(GM, {"type": "apply_effect", "characters": ["pip"], "effect": effect})
        return [roll.face for roll in entry.rolls]

    async def story(lobby):
        unhurried = await rolls(lobby, 1000)
        assert len(unhurried) == 10
        assert await rolls(lobby, 0) == await rolls(lobby, 4) == unhurried

    in_lobby(story)


@pytest.mark.parametrize(
    ("command", "may_run_on_loop", "seconds", "place"),
    [
        ({"type": "set_food", "food": 1}, True, 10, "loop"),
        ({"type": "set_food", "food": 1}, True, -1, "thread"),
        ({"type": "set_food", "food": 1}, False, 10, "thread"),
        ({"type": "write_note", "title": "Plans"}, True, 10, "thread"),
    ],
)
def test_only_quick_play_is_shown_on_the_loop(
    in_lobby, monkeypatch, command, may_run_on_loop, seconds, place
):
    monkeypatch.setattr(subscribers, "LOOP_BUDGET_SECONDS", seconds)

    async def story(lobby):
        room = await fighting(lobby)
        with room.broadcast.watching("threads", Threads(may_run_on_loop), room.links.token("gm")) as watcher:
            frames = watcher.frames()
            assert await anext(frames) == "thread"
            await room.submit(GM, command)
            assert await anext(frames) == place

    in_lobby(story)


def test_the_writing_thread_keeps_nothing_of_a_command_that_it_turned_down(in_lobby):
    async def story(lobby):
        room = await lobby.create("d12", "blank", None)
        for _ in range(2):
            await room.submit(GM, {"type": "say", "text": "Hello", "id": "twice"})
        room = weakref.ref(room)
        lobby._last_used.clear()
        await asyncio.sleep(0.05)
        gc.collect()
        assert room() is None

    in_lobby(story)
