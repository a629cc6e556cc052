"""A form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from app.resources import resource
from app.web.visits import OWNER_COOKIE

# Sending these again leaves things as the first sending did.
REPEATABLE = r"/(delete|bring-back|erase|backups|logout|language)\""


@pytest.fixture(autouse=True)
def logged_in(site):
    site.http.cookies.set(OWNER_COOKIE, site.owner_token)


def form_on(site, address, having):
    page = BeautifulSoup(site.http.get(address).text, "html.parser")
    form = page.select_one(f"form{having}")
    return form.get("action", address), {it["name"]: it["value"] for it in form.select("[type=hidden]")}


def sent_twice(site, address, fields):
    """At once, and where each was sent on to."""

    def send(_):
        reply = site.http.post(address, data=fields, follow_redirects=False)
        assert reply.status_code == 303, reply.text
        return reply.headers["location"], reply.headers.get("set-cookie")

    with ThreadPoolExecutor(2) as pool:
        return set(pool.map(send, range(2)))


def campaigns(site):
    return site.http.portal.call(site.lobby.campaigns)


def test_every_plain_form_says_which_sending_it_is_or_can_be_repeated():
    texts = (path.read_text(encoding="utf-8") for path in resource("templates").rglob("*.html"))
    forms = [
        form for text in texts for form in re.findall(r'<form[^>]*method="post".*?</form>', text, re.DOTALL)
    ]
    assert len(forms) > 5
    assert [
        form for form in forms if "once()" not in form and not re.search(REPEATABLE, form.split(">")[0])
    ] == []


@pytest.mark.parametrize("hero", ["ada", ""])
def test_joining_twice_gives_one_seat_with_its_hero(site, hero):
    game = site.campaign()
    game.add("ada")
    address, fields = form_on(site, game.links["invite"], "[method=post]")
    assert len(sent_twice(site, address, {**fields, "name": "Аня", "character": hero})) == 1
    (seat,) = game.view()["seats"]
    assert (seat["name"], game.view()["characters"]["ada"]["owner"]) == ("Аня", seat["key"] if hero else None)


def test_an_old_form_does_not_bring_back_a_link_that_was_reissued(site):
    game = site.campaign()
    game.add("ada")
    address, fields = form_on(site, game.links["invite"], "[method=post]")
    fields |= {"name": "Аня", "character": "ada"}
    sent_twice(site, address, fields)
    site.http.portal.call(game.room.reissue, "p1")
    assert site.http.post(address, data=fields, follow_redirects=False).status_code == 409


def test_creating_twice_makes_one_campaign_and_a_new_form_makes_another(site):
    for count in (1, 2):
        address, fields = form_on(site, "/", ".card[action$='/campaigns']")
        assert len(sent_twice(site, address, {**fields, "name": "A", "system": "d12", "world": "blank"})) == 1
        assert len(campaigns(site)) == count


def test_backing_up_and_restoring_twice_make_one_backup_and_one_marked_copy(site):
    site.campaign()
    sent_twice(site, "/backups", {})
    assert len(list((site.data / "backups").glob("*/backup.json"))) == 1
    assert len(sent_twice(site, *form_on(site, "/backups", ".owned"))) == 1
    assert [bool(campaign.restored_from) for campaign in campaigns(site)] == [True, False]
    assert site.http.get("/").text.count("Restored copy") == 1
