import pytest
from bs4 import BeautifulSoup


@pytest.fixture
def campaign(site):
    campaign = site.campaign()
    campaign.add("ada", max_hp=30, luck=6)
    campaign.do("place_party", cell=[5, 11])
    site.http.get(campaign.links["gm"])
    return campaign


def ask(campaign, *waypoints, door="gm"):
    return campaign.site.http.post(f"/c/{campaign.id}/{door}/route-preview", json={"waypoints": waypoints})


def words(preview):
    return BeautifulSoup(preview["html"], "html.parser").get_text(" ", strip=True)


def test_the_preview_names_the_rolls_the_odds_and_the_cell_of_a_death_and_changes_nothing(campaign):
    campaign.do("set_food", food=10)
    before = campaign.view()
    preview = ask(campaign, [15, 11]).json()

    assert [cell["hungry"] for cell in preview["cells"]] == [False] * 2 + [True] * 6
    assert [number for number, cell in enumerate(preview["cells"], start=1) if cell["die"]] == [3, 6]
    assert "Deadly 8% Ordinary 42% Quiet 25% Special 25%" in words(preview)
    assert "Runs out on cell 3" in words(preview)
    assert "Ada dies of hunger on cell 8" in words(preview)
    assert campaign.view() == before


def test_a_name_in_the_preview_stays_text(campaign):
    campaign.do("add_character", key="bo", name="<img src=x>")
    campaign.do("set_food", food=0)
    preview = ask(campaign, [6, 11]).json()
    assert "<img src=x> starves" in words(preview)
    assert "<img" not in preview["html"]


def test_a_route_off_the_map_gets_a_reason_and_no_command(campaign):
    preview = ask(campaign, [99, 11]).json()
    assert campaign.send("travel", path=[[99, 11]]).json()["error"]["message"] in words(preview)
    assert "data-command" not in preview["html"]


@pytest.mark.parametrize("waypoints", [[], [[1]], [["a", 2]], [[6, 11]] * 1001])
def test_waypoints_that_make_no_sense_are_refused(campaign, waypoints):
    assert ask(campaign, *waypoints).status_code == 422


def test_only_the_gm_may_preview_because_a_route_can_lead_under_the_fog(campaign):
    campaign.site.http.get(campaign.player_link(campaign.join("Anna", "ada")))
    for door in ("play", f"watch/{campaign.spectator}"):
        assert ask(campaign, [6, 11], door=door).status_code == 403
