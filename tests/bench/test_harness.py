"""The benchmark's own parts, against a real server. No timing is asserted."""

import json

import pytest

from bench import broadcast, client, tables
from bench.campaigns import Written, demo
from bench.client import Broken, Crowd
from bench.contenders import Waytable, WaytableSeats
from bench.fight import mark_of, spectator, start_fight
from bench.stalls import stalls
from bench.stalls.stage import ProbedServer
from tests.support.warm.server import WarmServer

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    with WarmServer(tmp_path_factory.mktemp("bench") / "data") as server:
        campaign = Written(server, demo(cards=2, size=(30, 20)), commands=10)
        start_fight(campaign)
        yield campaign


def test_a_run_plays_a_real_fight_of_twelve_to_every_watcher(fight):
    before = fight.view()["seq"]
    (run,) = broadcast.run([Waytable(fight)], watchers=3, commands=10)
    view = fight.view()
    assert view["seq"] == before + broadcast.SETTLING + 10 + broadcast.DRAINS
    assert len(view["fight"]["order"]) == 12
    assert {"attack", "moved", "turn_ended"} <= {event["type"] for event in fight.get("log")["events"]}
    assert run.frame_bytes > len(mark_of(view["seq"]))


def test_a_run_of_seats_reaches_the_gm_and_four_players(fight):
    campaign = Written(fight.site, demo())
    players = campaign.seat_players()
    start_fight(campaign)
    assert len({campaign.view(token)["seat"]["key"] for token in players}) == broadcast.SEATS - 1
    (run,) = broadcast.run([WaytableSeats(campaign, players)], broadcast.SEATS, commands=2)
    assert run.frame_bytes > len(mark_of(campaign.view()["seq"]))


def test_the_client_reads_whole_frames_and_never_counts_an_update_that_did_not_come(fight, monkeypatch):
    with Crowd([spectator(fight.site.port, fight)]) as crowd:
        seq = json.loads(crowd.lines[0].last)["seq"]
        monkeypatch.setattr(client, "PATIENCE", 0)
        with pytest.raises(Broken, match="1 watchers never got"):
            crowd.wait_for(mark_of(seq + 1), crowd.lines)


def test_every_rehearsed_command_reaches_all_five_seats_of_each_table(fight):
    assert len(tables.play(fight.site, count=2, every=0.01, turns=6)) == 12


def test_the_probe_gives_the_longest_stretch_of_a_case_and_its_whole_cost(tmp_path):
    with ProbedServer(tmp_path / "data") as server:
        name, (loop, with_threads, whole_job) = next(stalls(server, "notes"))
    assert name == "note_of_markdown_table" and 0 < loop <= whole_job and with_threads <= whole_job
