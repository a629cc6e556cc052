"""The manual's pictures: a real server, a real browser, and entered dice so that each run shows the same."""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.campaign import Campaign
from tests.support.programs import find, how_to_get
from tests.support.server import Server

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
# For tokens to stop moving, and for the terrain to start being painted.
SETTLING_MS = 2000


def _open(browser: Browser, link: str, *, phone: bool = False, language: str = "en") -> Page:
    size = {"width": 390, "height": 844} if phone else {"width": 1440, "height": 900}
    page = browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, locale=language).new_page()
    page.goto(link)
    page.locator("body[data-connection=open]").wait_for()
    return page


def _save(name: str, *pages: Page) -> None:
    for page in pages:
        page.wait_for_timeout(SETTLING_MS)
        page.locator("[data-painting]").wait_for(state="detached", timeout=120_000)
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    sheet, left = Image.new("RGBA", (sum(shot.width + 24 for shot in shots) - 24, shots[0].height)), 0
    for shot in shots:
        sheet.paste(shot, (left, (sheet.height - shot.height) // 2))
        left += shot.width + 24
    sheet.save(FOLDER / f"{name}.webp", quality=85)


def _march(name: str, gm: Page) -> None:
    flag = gm.get_by_test_id("party-token").bounding_box()
    gm.mouse.click(flag["x"] + 8.5 * flag["width"], flag["y"] - 2.5 * flag["height"])
    gm.get_by_test_id("confirm-route").wait_for()
    _save(name, gm)
    gm.context.close()


def _fight(campaign: Campaign, gm: Page, phone: Page) -> None:
    campaign.do("start_fight", monsters={"wolf": 3}, distance=4)
    view = campaign.view()
    wolf = next(key for key in view["fight"]["order"] if view["characters"][key]["side"] == "foes")
    campaign.do("attack", actor="tamsin", target=wolf, dice=[10, 3, 2])
    while (turn := campaign.view()["fight"]["turn"]) != wolf:
        campaign.do("end_turn", actor=turn)
    campaign.do("move", actor=wolf, toward="tamsin", steps=4)
    campaign.do("attack", actor=wolf, target="tamsin", dice=[9, 4])
    _save("fight", gm, phone)


def _dungeon(campaign: Campaign, gm: Page, phone: Page) -> None:
    campaign.do("open_battle_map", battle_map="undercroft")
    campaign.do("deal_item", to="tamsin", card="torch")
    campaign.do("set_light", actor="tamsin", card="torch")
    campaign.do("set_door", door=[5, 7, 5, 8], open=True)
    campaign.do("move", actor="tamsin", to=[5, 7])
    campaign.do("move", actor="tamsin", to=[8, 7])
    _save("dungeon", gm, phone)


def _table(browser: Browser, campaign: Campaign) -> tuple[Page, Page]:
    """The GM's screen, and a player's Russian phone."""
    link = campaign.player_link(campaign.join("Katya", "tamsin"))
    return _open(browser, campaign.links["gm"]), _open(browser, link, phone=True, language="ru")


def main() -> None:
    chromium = find("chromium") or sys.exit(f"Chromium was not found: {how_to_get('chromium')}")
    FOLDER.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(executable_path=chromium)
        for name, language in (("march", "en"), ("march-ru", "ru")):
            _march(name, _open(browser, server.campaign("demo").links["gm"], language=language))
        for play in (_fight, _dungeon):
            campaign = server.campaign("demo")
            play(campaign, *_table(browser, campaign))


if __name__ == "__main__":
    main()
