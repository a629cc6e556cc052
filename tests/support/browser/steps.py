"""Things that people do in the browser, shared by the stories."""

import re

from playwright.sync_api import expect


def join(visit, link, name, hero, **device):
    page = visit(link, **device)
    page.locator("[name=name]").fill(name)
    page.locator(f"[name=character][value='{hero}']").check()
    page.locator("form button").click()
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    return page


def sends(page, *parts):
    """The buttons that send a command with all of these words in it."""
    return page.locator("button" + "".join(f"[data-command*='\"{part}\"']" for part in parts))


def press(page, button):
    """Click, and wait until the page shows what came of it."""
    with page.expect_response("**/commands") as answered:
        button.click()
    reply = answered.value.json()
    assert "error" not in reply, reply
    caught_up(page, reply["seq"])
    return reply["events"]


def caught_up(page, seq):
    page.wait_for_function("seq => Number(document.body.dataset.seq) >= seq", arg=seq)


def enter_dice(page, faces):
    if not page.locator("#entered-dice").is_visible():
        page.locator(".real-dice summary").click()
    page.locator("#entered-dice").fill(faces)


def drag_party(page, cells_right, cells_down=0):
    token = page.get_by_test_id("party-token")
    token.hover()
    box = token.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.mouse.move(x + cells_right * box["width"], y + cells_down * box["height"], steps=12)
    page.mouse.up()


def new_link_for(gm, name):
    """In the open dialog of players and links."""
    gm.once("dialog", lambda question: question.accept())
    gm.locator(".seat", has_text=name).locator("[data-post]").click()
    return gm.get_by_role("textbox", name=name).input_value()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def close_dialog(page):
    page.locator(".dialog-head [data-close]").click()
    expect(page.locator("dialog")).to_be_hidden()


def open_screen(visit, link, address, **options):
    page = visit(link, **options)
    page.goto(re.sub(r"[^/]*$", "", page.url) + address)
    expect(page.locator("body")).to_have_attribute("data-connection", "open")
    return page


def field(page, path):
    return page.locator(f'[id="f-{path}"]')


class Hands:
    """Counts inputs: each click, each choice from a list, and each field that is typed into."""

    def __init__(self, page):
        self.page, self.count = page, 0

    def click(self, target):
        self.count += 1
        target.click()

    def follow(self, name):
        self.click(self.page.get_by_role("link", name=name, exact=True).first)
        expect(self.page.locator("body")).to_have_attribute("data-connection", "open")

    def press(self, target):
        self.count += 1
        return press(self.page, target)

    def type(self, target, text):
        self.count += 1
        target.fill(text)

    def choose(self, target, label):
        self.count += 1
        target.select_option(label=label)
        expect(self.page.locator(".editor[aria-busy=true]")).to_have_count(0)

    def save(self, leads_to):
        self.click(button(self.page, "Save"))
        self.page.wait_for_url(re.compile(leads_to))
        expect(self.page.locator("body")).to_have_attribute("data-connection", "open")

    def add_stat(self, group, name, **fields):
        self.follow(f"New {group}")
        for path, text in {"name": name, **fields}.items():
            self.type(field(self.page, path), text)
        self.save("rules#own-stat")
