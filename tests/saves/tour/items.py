"""Gear, trade and crafts."""

from tests.saves.tour.stage import HERO


def play(table):
    _gear(table)
    _trade(table)
    table.do("deal_item", to=HERO, card="raw_meat")
    table.do("cook", actor=HERO, card="raw_meat")
    if table.system == "d12":
        _crafts(table)
    if table.system == "d20":
        table.do("set_quality", character=HERO, card="sword", quality=1)


def _gear(table):
    for card in ("shield", "pilgrims_boots", "rope"):
        table.do("deal_item", to=HERO, card=card)
    table.do("set_hands", by=table.player, actor=HERO, cards=["sword", "shield"])
    for command in ("equip", "unequip"):
        table.do(command, by=table.player, actor=HERO, card="pilgrims_boots")
    table.do("give_item", actor=HERO, card="rope")
    table.do("deal_item", card="rope", take=True)
    table.do("deal_item", to=HERO, card="healing_potion", count=2)
    table.do("use_item", actor=HERO, card="healing_potion")


def _trade(table):
    table.write("card", "pebble", type="gem", price=5)
    table.write("vendor", "pedlar", stock=[{"card": "pebble", "count": 3}], food_price=1)
    table.do("open_vendor", vendor="pedlar")
    for purse in (HERO, None):
        table.do("deal_coins", to=purse, coins={"gold": 5})
    deal = {"actor": HERO, "vendor": "pedlar"}
    table.do("buy", **deal, card="pebble", count=3)
    table.do("sell", **deal, card="pebble")
    table.do("buy_food", **deal, food=5)
    table.do("change_coins", **deal, split="gold")
    table.do("set_prices", vendor="pedlar", percent=80)
    table.do("close_vendor", vendor="pedlar")
    table.do("drop_item", actor=HERO, card="pebble")
    table.do("give_coins", actor=HERO, coins={"copper": 1})
    table.do("share_coins")


def _crafts(table):
    for card in ("iron", "bloodmoss", "sea_salt", "resin"):
        table.do("deal_item", to=HERO, card=card, count=2)
    table.do("set_stat", character=HERO, name="alchemy", value=2)
    table.do("forge", actor=HERO, card="sword", material="iron", dice=[12])
    for components in (["bloodmoss", "sea_salt"], ["resin", "resin"]):
        table.do("brew", actor=HERO, components=components)
    table.do("teach_recipe", recipe=max(table.world.by_key("recipe")))
    table.do("set_rule", name="potion_limit", value=1)
    table.do("use_item", actor=HERO, card="healing_potion", confirmed=True)
    table.do("undo")
