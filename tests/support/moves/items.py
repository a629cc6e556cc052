"""What the random player does with things, money, vendors, crafts, rest and quests."""

from tests.support.random_play import move, someone


def carried(view, random):
    """A living hero and something in its pack, or None."""
    piles = [
        {"actor": key, "card": item["card"]}
        for key, things in view["belongings"].items()
        for item in things["pack"]
        if view["characters"][key]["alive"]
    ]
    return random.choice(piles) if piles else None


@move(3)
def handle_a_thing(view, random):
    pile = carried(view, random)
    return pile and {"type": random.choice(["equip", "equip", "use_item", "use_item", "give_item"]), **pile}


@move(1, during=["map"])
def put_a_thing_away(view, random):
    hero = someone(view, random, side="party")
    held = hero and [*view["belongings"][hero]["hands"], *view["belongings"][hero]["worn"].values()]
    return held and {"type": "unequip", "actor": hero, "card": random.choice(held)["card"]}


@move(2, during=["map"])
def share_out(view, random):
    if not view["stash"]["pack"]:
        return {"type": "share_coins"} if view["stash"]["purse"]["worth"] else None
    card = random.choice(view["stash"]["pack"])["card"]
    hero = someone(view, random, side="party")
    return hero and random.choice(
        [{"type": "give_item", "to": hero, "card": card}, {"type": "cook", "actor": hero, "card": card}]
    )


@move(4, during=["map"])
def trade(view, random):
    pile = carried(view, random)
    if not view["vendors"] or not pile:
        return None
    vendor = random.choice(view["vendors"])
    deals = [
        {"type": "sell", "card": pile["card"]},
        {"type": "buy_food", "food": 10},
        {"type": "change_coins", "split": random.choice([None, "silver"])},
        *({"type": "buy", "card": ware["card"]} for ware in vendor["stock"][:3]),
    ]
    return {**random.choice(deals), "actor": pile["actor"], "vendor": vendor["key"]}


@move(2, during=["map"], systems=["d12"])
def craft(view, random):
    first, second = carried(view, random), carried(view, random)
    if not first:
        return None
    brew = {"type": "brew", "actor": first["actor"], "components": [first["card"], second["card"]]}
    return random.choice([brew, {"type": "forge", **first, "material": second["card"]}])


@move(1, during=["map"])
def camp(view, random):
    return {"type": random.choice(["rest", "rest", "new_day"])}


@move(1, during=["map"])
def move_a_quest_on(view, random):
    quest = view["quests"] and random.choice(view["quests"])["key"]
    return quest and {"type": "set_quest_status", "quest": quest, "status": random.choice(["open", "done"])}
