import json

from tests.support.campaign import bearer


def preview(campaign, content, token=None, **params):
    address = f"{campaign.api}/imports/preview"
    return campaign.site.http.post(
        address, content=content, params=params, headers=bearer(token or campaign.gm)
    )


def download(campaign, listed, token=None):
    return campaign.site.http.get(
        f"{campaign.api}/exports/{listed}.csv", headers=bearer(token or campaign.gm)
    )


def test_an_edited_export_is_previewed_and_saved_as_it_was_edited(site):
    campaign = site.campaign()
    exported, seq = download(campaign, "cards").content, campaign.view()["seq"]
    edited = exported.replace(b'"Dagger"', b'"\'=Dirk"')
    [card] = [card for card in preview(campaign, edited).json()["cards"] if card["status"] != "same"]
    assert card["changes"] == [{"column": "name.en", "was": "Dagger", "now": "'=Dirk"}]
    assert campaign.view()["seq"] == seq
    campaign.do("save_to_library", things=[card["thing"]])
    assert download(campaign, "cards").content == edited


def test_only_the_gm_imports_and_exports(site):
    campaign = site.campaign()
    for token in (campaign.join("Ann"), campaign.spectator):
        assert preview(campaign, b"1 Sun\n2 Rain", token).status_code == 403
        assert download(campaign, "monsters", token).status_code == 403


def test_a_correction_that_fits_nothing_is_refused_in_words(site):
    campaign = site.campaign()
    for grids, code in (
        ({1: {"kind": "table"}}, "import_no_such_grid"),
        ({0: {"roles": {2: "text"}}}, "import_no_such_column"),
        ({0: {"roles": {1: "sekret"}}}, "import_no_such_role"),
        ({0: {"kind": "monster", "roles": {1: "roll"}}}, "import_no_such_role"),
        ({0: {"header": 99}}, "import_nothing_found"),
    ):
        refused = preview(campaign, b"d2,Event\n1,Sun\n2,Fog", corrections=json.dumps({"grids": grids}))
        assert (refused.status_code, refused.json()["error"]["code"]) == (422, code)


def test_a_bad_file_or_region_is_refused_in_words(site):
    campaign = site.campaign()
    refused = preview(campaign, b'{"results": [')
    assert (refused.status_code, refused.json()["error"]["code"]) == (422, "import_bad_json")
    assert "line 1" in refused.json()["error"]["message"]
    giving = {"map": campaign.view()["party"]["map"], "encounter": "deadly", "table": "upper_ordinary"}
    assert (
        campaign.send("set_region_table", region="9", **giving).json()["error"]["code"] == "no_region_marked"
    )


def test_a_pasted_table_takes_over_nothing_and_a_second_one_has_a_name_of_its_own(site):
    campaign, saved = site.campaign(), []

    def paste():
        [table] = preview(campaign, b"Trail\n1 Sun\n2 Rain").json()["tables"]
        campaign.do("save_to_library", things=[table["thing"]])
        saved.append((table["thing"]["key"], table["thing"]["fields"]["name"]))

    paste()
    campaign.do("delete_from_library", things=[{"kind": "table", "key": saved[0][0]}])
    paste()
    paste()
    assert len({key for key, _ in saved}) == 3
    assert [name for _, name in saved] == ["Trail", "Trail", "Trail (2)"]
