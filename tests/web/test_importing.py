from tests.server import bearer


def preview(campaign, content, token=None):
    address = f"{campaign.api}/imports/preview"
    return campaign.site.http.post(address, content=content, headers=bearer(token or campaign.gm))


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


def test_a_bad_file_or_region_is_refused_in_words(site):
    campaign = site.campaign()
    refused = preview(campaign, b'{"results": [')
    assert (refused.status_code, refused.json()["error"]["code"]) == (422, "import_bad_json")
    assert "line 1" in refused.json()["error"]["message"]
    giving = {"map": campaign.view()["party"]["map"], "encounter": "deadly", "table": "upper_ordinary"}
    assert (
        campaign.send("set_region_table", region="9", **giving).json()["error"]["code"] == "no_region_marked"
    )
