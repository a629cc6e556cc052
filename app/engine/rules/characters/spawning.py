"""Making foes from the bestiary."""

from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character, Profile
from app.engine.model.monster import Monster
from app.engine.rules.characters.roster import create_character


def spawn(game: Transaction, monster: Monster, *, hidden: bool = False) -> Character:
    profile = Profile(
        key=game.new_key(Character, "foe"), name=monster.name, icon=monster.icon, portrait=monster.portrait
    )
    traits = {"side": "foes", "monster": monster.key, "hidden": hidden}
    traits |= {"talents": monster.talents, "abilities": monster.abilities, "size": monster.size}
    foe = create_character(game, profile, monster.stats, monster.equip, monster.pack, **traits)
    return foe if hidden else give_number(game, foe)


def give_number(game: Transaction, foe: Character) -> Character:
    """Numbered only once seen: a "Wolf 2" alone on the field would give a hidden first away."""
    if foe.monster is None or foe.number:
        return foe
    taken = [other.number for other in game.all(Character) if other.monster == foe.monster]
    return game.put(foe.but(number=max(taken) + 1))
