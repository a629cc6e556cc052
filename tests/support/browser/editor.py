"""Driving the world map's editor."""

import io

from PIL import Image, ImageDraw

from app.engine.geometry.plane import centre, corners
from tests.support.browser.devices import STILL

ORIGIN, SCALE = (14, -9), 70
LAND = (60, 160, 90)

# Where a point of the plane is on the screen.
ON_SCREEN = """(plane, [x, y]) => {
  const { left, top } = plane.getBoundingClientRect();
  const cell = parseFloat(plane.style.getPropertyValue("--cell"));
  return [left + x * cell, top + y * cell];
}"""


def hex_picture():
    picture = Image.new("RGB", (1200, 800), LAND)
    for cell in ((x, y) for x in range(-1, 18) for y in range(15)):
        ImageDraw.Draw(picture).polygon([in_picture(at) for at in corners("hex_rows", cell)], outline="black")
    file = io.BytesIO()
    picture.save(file, "PNG")
    return {"name": "мир.png", "mimeType": "image/png", "buffer": file.getvalue()}


def in_picture(point):
    return tuple(start + at * SCALE for start, at in zip(ORIGIN, point, strict=True))


def on_screen(page, point):
    return page.locator(".map-plane").evaluate(ON_SCREEN, list(point))


def at(page, x, y, grid="square"):
    return on_screen(page, centre(grid, (x, y)))


def open_editor(visit, campaign, **options):
    page = visit(campaign.links["gm"], **STILL, **options)
    page.get_by_role("button", name="Edit the map").click()
    page.wait_for_selector(".map-editing[data-ready]")
    return page


def take(page, *names):
    for name in names:
        page.get_by_role("radio", name=name, exact=True).check()
