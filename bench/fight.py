"""The fight that is measured: six heroes against six foes in d12, played by a bot through the GM's page."""

import json
from typing import Any
from uuid import uuid4

from app.engine.kernel.values import Json
from app.web.visits import SEAT_COOKIE
from bench.client import Line
from tests.support.campaign import Campaign
from tests.support.table import Table

SIDE = 6
# Enough for the fight to stay one of twelve however long it goes on.
HEALTH = 100_000
WEAPONS = ("sword", "bow", "dagger")


def start_fight(campaign: Campaign | Table) -> None:
    heroes = [key for key, found in campaign.view()["characters"].items() if found["side"] == "party"]
    for key in heroes:
        campaign.do("set_stat", character=key, name="max_hp", value=HEALTH)
        campaign.do("set_stat", character=key, name="hp", value=HEALTH)
    foes = [f"bandit{n}" for n in range(SIDE)]
    for n, key in enumerate([*(f"guard{n}" for n in range(SIDE - len(heroes))), *foes]):
        side = "foes" if key in foes else "party"
        campaign.add(key, side=side, equip=[WEAPONS[n % len(WEAPONS)]], max_hp=HEALTH, melee=4, ranged=4)
    campaign.do("start_fight", foes=foes, distance=4)


def next_command(view: Json) -> Json:
    """Answer, attack, close in or end the turn, from the GM's view."""
    if asked := view["pending"]:
        return {"type": "answer", "decision": asked["id"], "option": asked["options"][0]}
    actions, cells = view["actions"], view["fight"]["cells"]
    actor, aims = actions["actor"], actions["attacks"][0]["targets"]
    if command := next((aim["command"] for aim in aims if aim["why_not"] is None), None):
        return dict(command)

    def gap(cell: Any) -> int:
        x, y = cells[aims[0]["target"]]
        return int(max(abs(cell[0] - x), abs(cell[1] - y)))

    if nearer := [cell for cell in actions["reach"] if gap(cell) < gap(cells[actor])]:
        return {"type": "move", "actor": actor, "to": min(nearer, key=gap)[:2]}
    return {"type": "end_turn", "actor": actor}


def as_sent(command: Json, seq: int) -> bytes:
    """A page adds an id, and the `seq` that it last saw."""
    return json.dumps({**command, "id": uuid4().hex, "expect": seq}).encode()


def cookie(token: str) -> str:
    return f"Cookie: {SEAT_COOKIE}={token}\r\n"


def spectator(port: int, campaign: Campaign) -> Line:
    """The socket that the watch page opens."""
    path = f"/c/{campaign.id}/watch/{campaign.spectator}/socket?screen=table&lang=en"
    return Line(port, path).wait_for(b'"seq":')


def seated(port: int, campaign: Campaign, token: str) -> Line:
    """The socket that the GM's page opens, or a player's."""
    path = f"/c/{campaign.id}/{'gm' if token == campaign.gm else 'play'}/socket?screen=table&lang=en"
    return Line(port, path, cookie(token)).wait_for(b'"seq":')


def mark_of(seq: int) -> bytes:
    return b'{"seq":%d,' % seq
