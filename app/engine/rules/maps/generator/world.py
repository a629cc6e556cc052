"""The whole of a generated map."""

import math
from collections.abc import Collection, Iterator
from itertools import groupby, pairwise
from random import Random

from app.engine.geometry.grid import Grid
from app.engine.kernel.values import Json
from app.engine.rules.maps.generator.canvas import Canvas
from app.engine.rules.maps.generator.land import IMPASSABLE, relief, rivers_of, terrain_of
from app.engine.rules.maps.generator.names import Lore
from app.engine.rules.maps.generator.towns import roads_of, towns_of

SMALLEST_SIDE = 8
# One town in so many is a keep.
KEEPS = 5


def generate(grid: Grid, width: int, height: int, seed: str, lore: Lore, vendors: Collection[str]) -> Json:
    """The fields of a `create_map`. Towns get only such vendors as the campaign has."""
    canvas, random = Canvas(grid, width, height), Random(seed)
    heights = relief(canvas, random)
    terrain = terrain_of(canvas, random, heights)
    rivers = rivers_of(canvas, random, heights, terrain)
    wet = {index for river in rivers for index in river}
    towns = towns_of(canvas, random, terrain, wet)
    roads = _unshared(roads_of(canvas, random, terrain, wet, towns))
    lines = [*(("river", river) for river in rivers), *(("road", road) for road in roads)]
    _settle(canvas, random, terrain, towns, {index for _, line in lines for index in line})

    places = list(_labels(canvas, random, terrain, towns, lore))
    names = {letter: lore.names(letter, random) for letter in "VK"}
    for town in towns:
        vendor = random.choice(lore.vendors[terrain[town]])
        trade = {"vendor": vendor} if vendor in vendors else {}
        places.append({"cell": canvas.cell(town), "name": names[terrain[town]].pop(), **trade})
    return {
        "grid": grid,
        "width": width,
        "height": height,
        "terrain": canvas.rows(terrain),
        "barriers": canvas.rows(["#" if letter in IMPASSABLE else "." for letter in terrain]),
        "lines": [{"kind": kind, "cells": [canvas.cell(index) for index in line]} for kind, line in lines],
        "places": places,
    }


def _unshared(roads: list[list[int]]) -> Iterator[list[int]]:
    """Where two roads leave a town by the same way, the second starts at the fork."""
    laid: set[frozenset[int]] = set()
    for road in roads:
        for is_new, run in groupby(pairwise(road), lambda step: frozenset(step) not in laid):
            if is_new:
                steps = list(run)
                yield [steps[0][0], *(end for _, end in steps)]
        laid.update(map(frozenset, pairwise(road)))


def _settle(canvas: Canvas, random: Random, terrain: list[str], towns: list[int], crossed: set[int]) -> None:
    for number, town in enumerate(towns):
        terrain[town] = "K" if number % KEEPS == 0 else "V"
        for near in canvas.around(town):
            if terrain[near] == "." and near not in crossed and random.random() < 0.55:
                terrain[near] = "w"


def _labels(
    canvas: Canvas, random: Random, terrain: list[str], towns: list[int], lore: Lore
) -> Iterator[Json]:
    """Names for seas, ranges, woods and marshes, each well inside its own and clear of other names."""
    names = {letter: lore.names(letter, random) for letter in "~^fs"}
    kinds = [letter.replace("p", "f") for letter in terrain]
    hearts = [
        index
        for index in random.sample(canvas.indices, min(len(terrain), 3000))
        if kinds[index] in names and sum(kinds[near] == kinds[index] for near in canvas.around(index)) >= 6
    ]
    size = math.sqrt(len(terrain))
    spaced = canvas.scattered([*towns, *hearts], apart=max(3, 0.8 * math.sqrt(size)), most=len(terrain))
    spaced = [index for index in spaced if index not in towns]
    seas = canvas.scattered((index for index in spaced if kinds[index] == "~"), apart=size / 2, most=3)
    for index in [*seas, *[index for index in spaced if kinds[index] != "~"][: round(size / 5)]]:
        if names[kinds[index]]:
            style = "sea" if index in seas else "area"
            yield {"cell": canvas.cell(index), "name": names[kinds[index]].pop(), "style": style}
