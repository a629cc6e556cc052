"""Pointing at the map as a person does: by pixels, with a mouse or with fingers."""

from playwright.sync_api import expect

SETTLED = """(element) => new Promise((resolve) => {
  let [last, still] = ["", 0];
  const look = () => {
    const box = JSON.stringify(element.getBoundingClientRect());
    still = box === last ? still + 1 : 0;
    last = box;
    still > 4 ? resolve(JSON.parse(box)) : requestAnimationFrame(look);
  };
  look();
})"""


def pin_box(token):
    """The cell under a token, in pixels, once the view and the token have stopped moving."""
    return token.locator("..").evaluate(SETTLED)


def beside(token, right=0, down=0):
    """The middle of the cell so many cells from a token."""
    box = pin_box(token)
    return box["x"] + (right + 0.5) * box["width"], box["y"] + (down + 0.5) * box["height"]


def drag(token, *stops, drop=True):
    mouse, points = token.page.mouse, [beside(token, *stop) for stop in stops]
    mouse.move(*beside(token))
    mouse.down()
    for point in points:
        mouse.move(*point, steps=8)
    if drop:
        mouse.up()


class Fingers:
    """Real touch events, which Playwright has only for a tap."""

    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)
        self.points = []

    def _send(self, kind, points):
        self.points = points
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        return self

    def press(self, point):
        return self._send("touchStart", [*self.points, point])

    def slide(self, *ends):
        starts = self.points
        for step in range(1, 7):
            pairs = zip(starts, ends, strict=True)
            self._send(
                "touchMove", [(x + (u - x) * step / 6, y + (v - y) * step / 6) for (x, y), (u, v) in pairs]
            )
        return self

    def lift(self):
        # Fingers that are still moving would fling, and Chromium takes the next tap as stopping the fling.
        self.page.wait_for_timeout(150)
        return self._send("touchEnd", [])

    def interrupt(self):
        """As when a call comes in."""
        return self._send("touchCancel", [])


def token(page, key):
    return page.locator(f'[data-fighter="{key}"]')


def comes_to(page, key, x, y):
    expect(token(page, key).locator("..")).to_have_attribute("data-cell", f"{x},{y}")
