"""The demo's four heroes in a knot with six foes."""

# Around the middle of the field, with the heroes first.
KNOT = ((0, 0), (1, 1), (0, 2), (-1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (-1, 0), (2, 2))
# So that all ten are standing after a round, whatever the dice.
HEALTH = 900


def melee_of_ten(site, system="d12"):
    campaign = site.campaign("demo", system)
    campaign.do("start_fight", monsters={"wolf": 3, "bandit": 3}, distance=0)
    for place, key in enumerate(keys := list(campaign.view()["characters"])):
        campaign.do("set_stat", character=key, name="max_hp", value=HEALTH)
        campaign.do("set_stat", character=key, name="hp", value=HEALTH - 30 * place)
        campaign.do("place_fighter", character=key, cell=[place, 0])
    for key, (x, y) in zip(keys, KNOT, strict=True):
        campaign.do("place_fighter", character=key, cell=[12 + x, 7 + y])
    return campaign
