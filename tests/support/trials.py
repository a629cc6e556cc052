"""A duel that is quick to play and whose odds are known, and the changes to try on it."""

from tests.support.stage import save
from tests.support.table import Table


def setting(name, value):
    return {"type": "set_rule", "name": name, "value": value}


def set_up_duel(game, health=1):
    """In `custom`, on a `Table` or a `Campaign`. Ada strikes first; every other blow lands, and takes 1."""
    for name, formula in {"to_hit": "1d6 >= 4", "damage": "1", "steps": "5", "actions": "1"}.items():
        game.do("set_rule", name=name, value=formula)
    save(game, "monster", "duellist", name="Duellist", stats={"max_hp": 1})
    game.add("ada", max_hp=health)
    return game


def duelling(health=1):
    return set_up_duel(Table("custom"), health)


def finished(work):
    while work.played < work.planned:
        work.step()
    return work.report()
