"""A link that is revoked while its holder is halfway in, or while something else has gone wrong."""

import json

import httpx

from app.engine.kernel.seats import GM
from app.main import create_app
from app.play.lobby import Lobby
from app.settings import Settings
from app.store.formats import NewerFormat
from tests.support.loops import run_async


def test_a_command_whose_body_arrives_after_its_link_was_revoked_is_refused(tmp_path):
    async def story():
        app = create_app(Settings(data=tmp_path))
        async with app.router.lifespan_context(app):
            room = await app.state.lobby.create("d12", "blank", None)
            headers = {"Authorization": f"Bearer {room.links.token(GM.key)}"}

            async def late_body():
                await room.reissue(GM.key)
                yield json.dumps({"type": "set_food", "food": 9}).encode()

            async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test") as http:
                address = f"/api/v1/campaigns/{room.id}/commands"
                reply = await http.post(address, headers=headers, content=late_body())
            assert (reply.status_code, room.world.seq) == (401, 0)

    run_async(story())


def test_a_socket_that_opens_just_after_its_link_was_revoked_is_dismissed(tmp_path):
    async def story():
        lobby = Lobby(Settings(data=tmp_path))
        async with lobby.open():
            room = await lobby.create("d12", "blank", None)
            token = room.links.token(GM.key)
            await room.reissue(GM.key)
            with room.broadcast.watching("nothing", object(), token) as watcher:
                assert watcher.dismissed

    run_async(story())


def test_a_campaign_that_cannot_be_read_does_not_keep_a_revocation_from_another(tmp_path):
    async def unreadable():
        raise NewerFormat

    async def story():
        settings = Settings(data=tmp_path, database_url=f"sqlite:///{tmp_path}/shared.db")
        here, elsewhere = Lobby(settings), Lobby(settings)
        async with here.open(), elsewhere.open():
            broken, room = [await here.create("d12", "blank", None) for _ in range(2)]
            broken.refresh = unreadable
            with (
                broken.broadcast.watching("nothing", object(), broken.links.token(GM.key)),
                room.broadcast.watching("nothing", object(), room.links.token(GM.key)) as watcher,
            ):
                await (await elsewhere.room(room.id)).reissue(GM.key)
                await here.check_rooms()
                assert watcher.dismissed

    run_async(story())
