"""A room under load: slow watchers, floods, limits, and leaving memory."""

import asyncio
import gc

import pytest

from app.engine.kernel.seats import GM, SPECTATOR
from app.engine.model.party import Party
from app.play import bus
from app.play.lobby import Lobby
from app.play.rates import TooMany
from app.play.subscribers import MOST_FRAMES_BEHIND, Wire
from app.settings import Settings
from tests.support.loops import run_async


class Numbers:
    """A face that shows only the seq."""

    may_run_on_loop = True

    def __init__(self, room):
        self.room = room

    def everything(self):
        return f"all {self.room.world.seq}"

    def change(self, entry):
        return str(entry.seq)

    def signal(self, signal):
        return None


@pytest.fixture
def in_room(tmp_path):
    def run(story, **settings):
        async def main():
            lobby = Lobby(Settings(data=tmp_path, **settings))
            async with lobby.open():
                return await story(lobby, (await lobby.create("d12", "blank", None)).id)

        return run_async(main())

    return run


def watching(room):
    return room.broadcast.watching("numbers", Numbers(room), room.links.token(SPECTATOR.key))


def say(room, seat=GM, text="Hi"):
    return room.submit(seat, {"type": "say", "text": text})


def test_a_stalled_watcher_skips_to_the_latest_state_and_the_others_miss_nothing(in_room):
    async def story(lobby, campaign):
        room = await lobby.room(campaign)
        with watching(room) as stalled, watching(room) as quick:
            stalled, quick = stalled.frames(), quick.frames()
            assert [await anext(stalled), await anext(quick)] == ["all 0", "all 0"]
            for seq in range(1, MOST_FRAMES_BEHIND + 2):
                await say(room)
                assert await anext(quick) == str(seq)
            assert await anext(stalled) == f"all {MOST_FRAMES_BEHIND + 1}"

    in_room(story)


def test_a_flood_from_one_seat_does_not_keep_another_waiting(in_room):
    async def story(lobby, campaign):
        room = await lobby.room(campaign)
        _, flooder = await lobby.join(room.links.token("invite"), "Flooder")
        *_, last = await asyncio.gather(*(say(room, flooder) for _ in range(50)), say(room, GM))
        assert last.seq <= 4

    in_room(story)


def test_a_seat_past_its_rate_is_refused_and_others_are_not(in_room, monkeypatch):
    monkeypatch.setattr(bus, "this_minute", lambda: 1)

    async def story(lobby, campaign):
        room = await lobby.room(campaign)
        _, player = await lobby.join(room.links.token("invite"), "Ann")
        for _ in range(3):
            await say(room, player)
        with pytest.raises(TooMany):
            await say(room, player)
        await say(room, GM)
        monkeypatch.setattr(bus, "this_minute", lambda: 2)
        assert (await say(room, player)).seq == 6

    in_room(story, commands_per_minute=3)


def test_an_idle_campaign_leaves_memory_and_opens_again_whole(in_room):
    async def story(lobby, campaign):
        room = await lobby.room(campaign)
        await room.submit(GM, {"type": "set_food", "food": 9})
        with watching(room):
            await lobby.check_rooms()
            assert lobby.open_rooms() == [campaign]
        del room
        for _ in range(100):
            # The room's last word on who is present holds it for a moment.
            await asyncio.sleep(0.05)
            await lobby.check_rooms()
            gc.collect()
            if not lobby.open_rooms():
                break
        assert lobby.open_rooms() == []
        assert (await lobby.room(campaign)).world.get(Party).food == 9

    in_room(story, idle_seconds=0)


def test_a_command_whose_sender_hangs_up_still_happens_whole(in_room):
    async def story(lobby, campaign):
        room = await lobby.room(campaign)
        sending = asyncio.create_task(say(room, text="first"))
        await asyncio.sleep(0)
        sending.cancel()
        assert (await say(room, text="second")).seq == 2
        assert [event["text"] for event in room.recent_events(GM, 10)] == ["first", "second"]

    in_room(story)


def test_frames_sent_the_short_way_never_overtake_those_that_had_to_wait(in_room):
    async def story(lobby, campaign):
        room, got, is_writable = await lobby.room(campaign), [], asyncio.Event()

        def write(encoded):
            got.append(f"{encoded.decode()} at once")

        async def carry(watcher):
            async for frame in watcher.frames():
                await is_writable.wait()
                got.append(frame)

        with watching(room) as watcher:
            watcher.wire = wire = Wire(str.encode, write)
            is_writable.set()
            carrying = asyncio.create_task(carry(watcher))
            await say(room)
            is_writable.clear()
            wire.write = None
            await say(room)
            is_writable.set()
            wire.write = write
            watcher.push("next")
            await say(room)
            watcher.dismiss()
            await say(room)
            await carrying
        assert got == ["all 0", "1 at once", "2", "next", "3 at once"]

    in_room(story)


def test_a_socket_that_has_just_closed_keeps_the_frame_from_nobody_else(in_room):
    def closed(encoded):
        raise RuntimeError("the handler is closed")

    async def story(lobby, campaign):
        room, got = await lobby.room(campaign), []
        with watching(room) as first, watching(room) as second, watching(room) as third:
            for watcher, write in ((first, got.append), (second, closed), (third, got.append)):
                watcher.idle_wire = Wire(str.encode, write)
            await say(room)
        assert got == [b"1", b"1"]

    in_room(story)
