"""Small games of a GM's own, in any system."""

from tests.support.stage import save, saving
from tests.support.table import Table, of_type

# With no dice, so that nothing is left to chance.
PLAIN = {"check": "1d20 + @skill >= 12 + @harder", "steps": "5", "actions": "1", "damage": "@might"}


def own_game(**rules):
    """`custom`, with the attribute Might, which is 3."""
    table = Table("custom")
    save(table, "stat", name="Might", group="attribute", default=3)
    for name, value in {**PLAIN, **rules}.items():
        table.do("set_rule", name=name, value=value)
    return table


def brawl(table=None, *, foes=("orc",), distance=0, abilities=()):
    """Ada acts first, and everyone has 30 health."""
    table = table or own_game()
    table.do("add_character", key="ada", name="Ada", stats={"max_hp": 30}, abilities=abilities)
    for foe in foes:
        table.add(foe, side="foes", max_hp=30)
    table.do("start_fight", foes=foes, distance=distance)
    return table


def ability(table, key="spell", **fields):
    return save(table, "card", key, type="ability", name=key.title(), **fields)["key"]


def trigger(table, when, *effects, key=None, test=None, **fields):
    return save(
        table,
        "trigger",
        key,
        name=fields.pop("name", "Omen"),
        when=when,
        effects=effects,
        **{"if": test},
        **fields,
    )


def harm(amount, **fields):
    return {"kind": "damage", "amount": amount, **fields}


def afflict(table, key, dice=(), **effect):
    return table.do("apply_effect", characters=[key], effect=effect, dice=dice)


def hp(table, *keys):
    found = [table.character(key)["hp"] for key in keys]
    return found if len(keys) > 1 else found[0]


def stat_of(table, key, name):
    return table.character(key)["stats"][name]


def place(table, **cells):
    for key, cell in cells.items():
        table.do("place_fighter", character=key, cell=cell)


def total(table, expression, **fields):
    return of_type(table.do("roll", expression=expression, **fields), "rolled")[0]["total"]


def refusal_of(table, kind, key=None, **fields):
    """Its code and its values."""
    return table.attempt("gm", saving(kind, key, **fields))
