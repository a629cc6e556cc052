"""The library's screen, the forms that are made for its drafts, and the rules page."""

import re

import pytest

from app.engine.kernel.seats import GM
from app.engine.rules.library.things import kinds, model_of
from app.engine.views.library import NEW, shelves
from app.engine.views.seat_view import SeatView
from app.engine.views.sections import SECTIONS
from tests.support.table import ONE_OF_EACH, world_of


def enter(site, link):
    """Follow a seat's link, and return the address that its screens lie under."""
    return site.http.get(link).url.path


def editor(site, system="d12", world="blank"):
    base = enter(site, site.campaign(world, system).links["gm"])

    def edit(kind, draft, language="en", **more):
        body = {"kind": kind, "draft": draft, **more}
        reply = site.http.post(f"{base}library/draft?lang={language}", json=body)
        assert reply.is_success, reply.text
        return reply.json()

    return edit


def names_in(form):
    return set(re.findall(r' name="([^"]+)"', form))


@pytest.mark.slow
@pytest.mark.parametrize(("system", "language"), [("d12", "ru"), ("d20", "en")])
def test_what_ships_opens_in_the_editor_and_would_be_saved_as_it_is(site, system, language):
    edit, world = editor(site, system, "demo"), world_of(system, "demo")
    for kind in kinds(world):
        # One of each make: the same fields set on the same type make the same form.
        makes = {
            (getattr(it, "type", ""), *sorted(it.model_fields_set)): it for it in world.by_key(kind).values()
        }
        for thing in makes.values():
            key = thing.key
            draft = thing.model_dump(mode="json", exclude={"key", "retired"})
            reply = edit(kind, draft, language, key=key, open_row=len(key) % 8)
            assert (reply["errors"], reply["fields"]) == ({}, draft)
            assert reply["preview"]


def test_a_card_has_the_fields_of_its_system_and_type_and_any_that_holds_something(site):
    d12, d20 = editor(site), editor(site, "d20")
    sword = {"name": "Sword", "type": "weapon"}
    assert {"damage", "multiplier", "absorbs"} & names_in(d12("card", sword)["form"]) == {"damage"}
    assert {"damage", "multiplier", "ac"} & names_in(d20("card", sword)["form"]) == {"multiplier"}
    assert "absorbs" in names_in(d12("card", {**sword, "absorbs": 2})["form"])


@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_a_new_thing_on_any_shelf_needs_only_a_name(site, system):
    edit, world = editor(site, system), world_of(system, "blank")
    for shelf in set(shelves(world)) - {"recipe"}:
        new = SECTIONS["library_open"](SeatView(world, GM, f"{shelf}/{NEW}"))
        reply = edit(new["kind"], {**new["draft"], "name": "New"})
        assert (reply["errors"], reply["shelf"]) == ({}, shelf)


def test_every_fault_of_a_draft_is_told_at_once_and_what_was_typed_stays_text(site):
    draft = {
        "name": {"en": "", "ru": "Меч"},
        "type": "weapon",
        "damage": '2d"><b>',
        "effects": [{"kind": "text"}],
    }
    reply = editor(site)("card", draft)
    assert {path.split(".")[0] for path in reply["errors"]} == {"name", "damage", "effects"}
    assert 'value="2d&#34;&gt;&lt;b&gt;"' in reply["form"]
    assert '"><b>' not in reply["form"]
    assert reply["form"].count("field-error") == 3


@pytest.mark.slow
@pytest.mark.parametrize("junk", [None, 5, "x", [None, 5, [1]], {"a": {"b": []}}, {"en": 1}])
def test_a_draft_of_any_shape_gets_a_form_with_its_faults(site, junk):
    edit, world = editor(site), world_of("d12", "demo")
    for kind in kinds(world):
        fields = model_of(world, kind).model_fields
        assert edit(kind, dict.fromkeys(fields, junk), open_row=0)["errors"]


def test_the_library_is_the_gms_alone_and_the_rules_are_for_all(site):
    campaign = site.campaign()
    for link in (campaign.player_link(campaign.join("Anna")), campaign.links["watch"]):
        base = enter(site, link)
        assert site.http.get(f"{base}library").status_code == 403
        assert site.http.post(f"{base}library/draft", json={"kind": "card", "draft": {}}).status_code == 403
        rules = site.http.get(f"{base}rules").text
        assert 'id="F7"' in rules
        assert "set_rule" not in rules and "data-rule" not in rules


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("system", ONE_OF_EACH)
def test_the_rules_page_marks_what_this_campaign_changed_and_no_other(site, system, language):
    changed, other = site.campaign(system=system), site.campaign(system=system)
    changed.do("set_rule", name="hunger_percent", value=37)
    pages = [
        site.http.get(f"{enter(site, it.links['gm'])}rules?lang={language}").text for it in (changed, other)
    ]
    assert [page.count('class="setting changed"') for page in pages] == [1, 0]
    assert [bool(re.search(r"37\s?%", page)) for page in pages] == [True, False]
