"""Searching, foraging, the weather and the rules by terrain."""

from tests.support.random_play import move


@move(2, during=["map"])
def look_around(view, random):
    return {"type": random.choice(["search_cell", "forage", "set_weather"])}


@move(1, during=["map"])
def change_the_land(view, random):
    if random.random() < 0.3:
        return {"type": "set_place_found", "place": "tithe_cellar", "found": random.random() < 0.7}
    percents = {ground: random.choice([50, 150, 300]) for ground in random.sample([".", "f", "s", "road"], 2)}
    return {
        "type": "set_rule",
        "name": random.choice(["terrain_food", "terrain_interval"]),
        "value": percents,
    }
