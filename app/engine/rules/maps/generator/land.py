"""Sea, mountains, woods and rivers."""

import heapq
import math
from random import Random

from app.engine.rules.maps.generator.canvas import Canvas

IMPASSABLE = "~^"
# Shares of the map, and then of the land.
SEA = 0.3
MOUNTAINS, HILLS, WOODS, MARSHES = 0.11, 0.12, 0.33, 0.04


def relief(canvas: Canvas, random: Random) -> list[float]:
    """Land that falls away towards two or more sides of the map, so that it has a coast."""
    width, height = canvas.width, canvas.height
    shores = random.sample(range(4), random.randint(2, 4))

    def slope(side: int, first: int) -> list[float]:
        shares = [(at + 0.5) / side for at in range(side)]
        ends = [[share, 1 - share] for share in shares]
        return [
            sum(max(0, 1 - 4 * near[end]) ** 2 for end in (0, 1) if first + end in shores) for near in ends
        ]

    across, down = slope(width, 0), slope(height, 2)
    falls = (1.8 * (x + y) for y in down for x in across)
    return [
        rise - fall for rise, fall in zip(canvas.noise(random, max(width, height) / 3), falls, strict=True)
    ]


def terrain_of(canvas: Canvas, random: Random, heights: list[float]) -> list[str]:
    terrain = ["~"] * len(heights)
    land = sorted(canvas.indices, key=heights.__getitem__)[int(len(heights) * SEA) :]
    size = math.sqrt(max(canvas.width, canvas.height))
    folds, damp = canvas.noise(random, 2.6 * size), canvas.noise(random, 1.1 * size)

    def take(cells: list[int], share: float) -> list[int]:
        return [cells.pop() for _ in range(min(len(cells), int(len(land) * share)))]

    # Ranges follow the lines along which the folds cross zero, and prefer high ground.
    left = sorted(land, key=lambda index: 0.3 * heights[index] - abs(folds[index]))
    covers = [("^", take(left, MOUNTAINS)), ("n", take(left, HILLS))]
    left.sort(key=lambda index: damp[index] - 2 * heights[index])
    covers.append(("s", take(left, MARSHES)))
    left.sort(key=damp.__getitem__)
    woods = take(left, WOODS)
    northern = [index for index in woods if index / len(heights) < 0.38 + 0.15 * folds[index]]
    for letter, cells in [*covers, ("f", woods), ("p", northern), (".", left)]:
        for index in cells:
            terrain[index] = letter
    return terrain


def rivers_of(canvas: Canvas, random: Random, heights: list[float], terrain: list[str]) -> list[list[int]]:
    """Each rises in the hills and ends in the sea or in another."""
    downstream = _drainage(canvas, random, heights, terrain)
    hills = [index for index in canvas.indices if terrain[index] == "n" and index in downstream]
    hills.sort(key=lambda index: random.random() - heights[index])
    size = math.sqrt(len(terrain))
    rivers: list[list[int]] = []
    wet: set[int] = set()
    for spring in canvas.scattered(hills, apart=math.sqrt(size), most=round(size / 5)):
        river = [spring]
        while terrain[river[-1]] != "~" and river[-1] not in wet:
            river.append(downstream[river[-1]])
        if len(river) > 3:
            rivers.append(river)
            wet.update(river)
    return rivers


def _drainage(canvas: Canvas, random: Random, heights: list[float], terrain: list[str]) -> dict[int, int]:
    """Where each cell's water goes, found by letting the sea rise. Nothing flows over a mountain."""
    downstream: dict[int, int] = {}
    flooded = [letter in IMPASSABLE for letter in terrain]
    shore = [(heights[index], index) for index in canvas.indices if terrain[index] == "~"]
    heapq.heapify(shore)
    while shore:
        level, index = heapq.heappop(shore)
        for near in canvas.around(index):
            if not flooded[near]:
                flooded[near], downstream[near] = True, index
                rise = random.random() * 0.02 * canvas.length(index, near) ** 3
                heapq.heappush(shore, (max(level, heights[near]) + rise, near))
    return downstream
