"""axe on every screen, dialog and page. They are found in templates/, so a new one is checked unasked."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.resources import resource
from app.web.routes.stream import PANELS
from tests.support.browser.devices import DESKTOP, PHONE, STILL
from tests.support.sounds import upload, wav

AXE = (Path(__file__).parent.parent / "vendor/axe-core/axe.min.js").read_text(encoding="utf-8")
TEMPLATES = resource("templates")
# Fetched like a dialog but shown in a screen, where it is checked.
PARTS_OF_SCREENS = {"new_hero_totals", "approach"}
# Colours are judged once whatever fades in has come to rest.
AUDIT = """async (part) => {
  for (const motion of document.getAnimations()) motion.cancel();
  const { violations } = await axe.run(part, { resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ target, html }) => `${id}: ${target} ${html}`));
}"""
# Any word may wrap, so that a long name fits. One of ordinary length does so only in a box too narrow for it.
BROKEN_WORDS = """(part) => {
  const texts = document.createTreeWalker(document.querySelector(part), NodeFilter.SHOW_TEXT);
  const [range, broken] = [new Range(), []];
  while (texts.nextNode()) {
    const [node, box] = [texts.currentNode, texts.currentNode.parentElement];
    if (!box.checkVisibility() || box.closest("code, .visually-hidden")) continue;
    for (const { 0: word, index } of node.data.matchAll(/(?<!\\S)\\p{L}{2,16}(?!\\p{L})/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}"""
OPEN_DIALOG = """async (address) => {
  document.getElementById("dialog-body").replaceChildren();
  await htmx.ajax("GET", address, { target: "#dialog-body", swap: "innerHTML" });
}"""
WATCH_FOR_MOTION = """() => {
  window.moving = new Set();
  const look = () => {
    for (const { effect } of document.getAnimations()) {
      const moves = effect.getKeyframes().some((at) => at.transform || at.translate || at.scale || at.rotate);
      if (moves && effect.getTiming().duration > 0) moving.add(effect.target.getAttribute("class"));
    }
    requestAnimationFrame(look);
  };
  look();
}"""


def names_in(*folders):
    return sorted({path.stem for folder in folders for path in (TEMPLATES / folder).glob("*.html")})


def dialogs_with_routes_of_their_own():
    sources = (path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.html"))
    return sorted(
        {found for text in sources for found in re.findall(r'opens\("(?!dialog/)(\w+/\w+)"\)', text)}
    )


class Auditor:
    def __init__(self, page):
        self.page, self.faults = page, []

    def check(self, name, part="html"):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE)
        self.faults += [f"{name}: {fault}" for fault in self.page.evaluate(AUDIT, part)]
        self.faults += [f"{name}: “{word}” is broken" for word in self.page.evaluate(BROKEN_WORDS, part)]

    def walk_to(self, address, name):
        self.page.goto(address, wait_until="networkidle")
        self.check(name)

    def fullest(self, addresses):
        """Of the subjects that a screen or dialog might be about, the one that shows the most."""
        replies = {address: self.page.request.get(address) for address in addresses}
        sizes = {address: len(reply.body()) for address, reply in replies.items() if reply.ok}
        assert sizes, f"nothing opens {addresses[0]}: give it a subject in `campaign`"
        return max(sizes, key=sizes.get)

    def open_dialog(self, address, name):
        self.page.evaluate(OPEN_DIALOG, address)
        expect(self.page.locator("#dialog[open] #dialog-body > *").first).to_be_attached()
        self.check(name, "#dialog")


def campaign(server, system):
    game = server.campaign("demo", system)
    game.hero = next(iter(game.view()["characters"]))
    game.player = game.player_link(game.join("Anna", game.hero))
    game.do("say", text="/r 4d6kh3")
    text = "# Dear friend\n\nCome **now**, by [this road](https://example.org), to [[Gullwick]] in 1d4 days."
    note = game.do("write_note", title="A letter", text=text)[0]["note"]
    game.do("show_note", note=note, everyone=True)
    game.do("open_vendor", vendor="town_market")
    crypt = game.do("create_battle_map", name="Crypt", width=8, height=8)[0]["battle_map"]
    world = game.view()["party"]["map"]
    game.subjects = ("", game.hero, note, f"{game.hero}/sword/0", "town_market", crypt, world, f"{world}/1,1")
    game.subjects += (upload(game, wav()).json()["sound"], "place:gullwick")
    game.subjects += ("undercroft/chest/13-11", "chest-13-11")
    return game


def start_a_fight(game, foe="orc"):
    game.add(foe, side="foes")
    game.do("start_fight", foes=[foe], distance=2)


def test_a_word_that_wraps_in_the_middle_is_reported(visit, server):
    auditor = Auditor(visit(f"{server.url}/credits"))
    auditor.page.locator("h1").evaluate("(it) => { it.textContent = 'Противник'; it.style.width = '2em'; }")
    auditor.check("credits")
    assert auditor.faults == ["credits: “Противник” is broken"]


def test_axe_reports_a_button_without_a_name(visit, server):
    auditor = Auditor(visit(f"{server.url}/credits"))
    auditor.page.evaluate("document.body.append(document.createElement('button'))")
    auditor.check("credits")
    assert any("button-name" in fault for fault in auditor.faults)


@pytest.mark.parametrize(("system", "phone", "language"), [("d12", False, "en"), ("d20", True, "ru")])
def test_axe_finds_nothing_serious_on_any_screen_or_dialog(server, visit, system, phone, language):
    game = campaign(server, system)
    auditor = Auditor(visit(game.links["gm"], phone=phone, language=language, **STILL))
    door = auditor.page.url

    def fullest(path):
        return auditor.fullest([f"{door}{path}?subject={subject}" for subject in game.subjects])

    for name in names_in("screens", "screens/gm"):
        auditor.walk_to(fullest(name), name)
    auditor.walk_to(f"{door}journal", "the diary")
    auditor.page.locator(".menu-button").click()
    auditor.check("the menu", "#menu")
    game.do("open_battle_map", battle_map="undercroft")
    start_a_fight(game)
    auditor.page.keyboard.press("Escape")
    for name in sorted({*names_in("dialogs", "dialogs/gm")} - PARTS_OF_SCREENS):
        auditor.open_dialog(fullest(f"dialog/{name}"), f"dialog/{name}")
    for path in dialogs_with_routes_of_their_own():
        auditor.open_dialog(door + path, path)
    auditor.walk_to(door, "the GM's fight")
    game.do("ask_check", characters=[game.hero], skill="perception")
    auditor.walk_to(game.player, "a player's prompt")
    auditor.page.set_viewport_size((DESKTOP if phone else PHONE)["viewport"])
    auditor.page.keyboard.press("r")
    auditor.check("a player's log and tray")
    assert not auditor.faults, "\n".join(auditor.faults)


def test_axe_finds_nothing_serious_on_any_page_of_the_site_or_of_spectators(server, visit):
    game = campaign(server, "d12")
    start_a_fight(game)
    game.do("end_fight", outcome="talk")
    start_a_fight(game, "goblin")
    watch = game.links["watch"].rstrip("/")
    pages = {
        "welcome": f"{server.url}/",
        "refused": f"{server.url}/nowhere",
        "join": game.links["invite"],
        "home": server.login_link,
        "replay": f"{watch}/replays/{game.get('replays')['replays'][0]['key']}/",
    }
    pages |= {name: f"{server.url}/{name}" for name in names_in("pages") if name not in pages}
    pages |= {f"watch/{name}": f"{watch}/{name}" for name in names_in("screens/watch")}
    pages |= {f"panel-{name}": f"{watch}/panel-{name}" for name in PANELS}
    auditor = Auditor(visit(f"{server.url}/credits", expected=("/nowhere",), **STILL))
    for name, address in pages.items():
        auditor.walk_to(address, name)
        assert auditor.page.request.get(auditor.page.url).ok or name == "refused", name
    assert not auditor.faults, "\n".join(auditor.faults)


def test_nothing_moves_for_someone_who_asks_for_reduced_motion(server, visit):
    game = campaign(server, "d12")
    page = visit(game.player, reduced_motion="reduce")
    expect(page.get_by_test_id("party-token")).to_be_visible()
    page.evaluate(WATCH_FOR_MOTION)
    x, y = game.view()["party"]["cell"]
    game.do("travel", path=[[x + 1, y], [x + 2, y]])
    page.get_by_test_id("party-token").click(button="right")
    expect(page.locator(".ping-ring")).to_be_visible()
    game.add("orc", side="foes", equip=["sword"], melee=5, initiative=99)
    game.do("start_fight", foes=["orc"], distance=0)
    game.do("attack", actor="orc", target=game.hero, dice=[9, 3])
    for _ in ("dodge", "shield"):
        game.answer("take")
    expect(page.locator("#log")).to_contain_text("damage")
    assert (
        page.evaluate("async () => { await new Promise(requestAnimationFrame); return [...moving]; }") == []
    )
