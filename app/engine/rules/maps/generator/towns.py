"""Towns, all within walking reach of each other, and the roads between them."""

import heapq
import math
from random import Random

from app.engine.rules.maps.generator.canvas import Canvas
from app.engine.rules.maps.generator.land import IMPASSABLE

# How hard a road is to lay, and how little people like to settle there.
GOING = {".": 1.0, "f": 1.8, "p": 2.0, "n": 2.6, "s": 4.0}
BRIDGE = 3.0
# The share of roads that are built although there is already a way round.
SHORTCUTS = 0.2


def mainland(canvas: Canvas, terrain: list[str]) -> list[int]:
    """The largest stretch of ground that can be walked."""
    reached, largest = [letter in IMPASSABLE for letter in terrain], list[int]()
    for start in canvas.indices:
        if reached[start]:
            continue
        reached[start], stretch = True, [start]
        for index in stretch:
            for near in canvas.around(index):
                if not reached[near]:
                    reached[near] = True
                    stretch.append(near)
        largest = max(largest, stretch, key=len)
    return largest


def towns_of(canvas: Canvas, random: Random, terrain: list[str], wet: set[int]) -> list[int]:
    """The best sites first: open ground by a river or the sea."""
    land = mainland(canvas, terrain)
    size = math.sqrt(len(land))

    def drawbacks(index: int) -> float:
        is_watered = any(near in wet or terrain[near] == "~" for near in canvas.around(index))
        return GOING[terrain[index]] + 3 * random.random() - is_watered + 9 * (index in wet)

    sites = sorted(random.sample(land, min(len(land), 3000)), key=drawbacks)
    return canvas.scattered(sites, apart=max(3, 1.15 * math.sqrt(size)), most=max(2, round(size / 2.7)))


def roads_of(
    canvas: Canvas, random: Random, terrain: list[str], wet: set[int], towns: list[int]
) -> list[list[int]]:
    """Every town's reach grows until it meets its neighbours'. The cheapest meetings become roads."""
    homeward: dict[int, int] = {}
    owners: dict[int, tuple[int, float]] = {}
    meetings: dict[tuple[int, int], tuple[float, int, int]] = {}
    offered = [0.0 if letter in IMPASSABLE else math.inf for letter in terrain]
    going = [
        GOING.get(letter, 0) + random.random() + BRIDGE * (at in wet) for at, letter in enumerate(terrain)
    ]
    frontier = [(0.0, town, town, town) for town in sorted(towns)]
    while frontier:
        cost, index, previous, town = heapq.heappop(frontier)
        if index in owners:
            continue
        owners[index], homeward[index] = (town, cost), previous
        for near in canvas.around(index):
            if near in owners:
                other, further = owners[near]
                if other != town:
                    pair, meeting = (min(town, other), max(town, other)), (cost + further, index, near)
                    meetings[pair] = min(meetings.get(pair, meeting), meeting)
            elif (offer := cost + going[near] * canvas.length(index, near)) < offered[near]:
                offered[near] = offer
                heapq.heappush(frontier, (offer, near, index, town))

    def way_home(index: int) -> list[int]:
        way = [index]
        while homeward[way[-1]] != way[-1]:
            way.append(homeward[way[-1]])
        return way

    roads, networks = [], {town: town for town in towns}
    for (a, b), (_, here, there) in sorted(meetings.items(), key=lambda item: item[1]):
        if networks[a] != networks[b] or random.random() < SHORTCUTS:
            roads.append([*reversed(way_home(here)), *way_home(there)])
            networks = {town: networks[a] if net == networks[b] else net for town, net in networks.items()}
    return roads
