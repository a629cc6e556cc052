"""Monsters: patterns that foes are made from."""

from pydantic import Field

from app.engine.characters.character import Character, Profile, everyone
from app.engine.characters.roster import create_character
from app.engine.dice.notation import Formula
from app.engine.game import Game
from app.engine.items.finds import Find
from app.engine.values import Key, Number, Text, Title
from app.engine.world import Entity


class Monster(Entity):
    entity = "monster"
    name: Title
    text: Text = ""
    icon: Key = "orc-head"
    stats: dict[Key, Number] = Field(default_factory=dict)
    equip: tuple[Key, ...] = ()
    pack: tuple[Key, ...] = ()
    talents: tuple[Key, ...] = ()
    abilities: tuple[Key, ...] = ()
    # What it leaves when it falls: so much copper, and things.
    money: Formula | None = None
    loot: tuple[Find, ...] = ()


def spawn(game: Game, monster: Monster, *, hidden: bool = False) -> Character:
    profile = Profile(key=game.new_key(Character, "foe"), name=monster.name, icon=monster.icon)
    traits = {"side": "foes", "monster": monster.key, "hidden": hidden}
    traits |= monster.model_dump(include={"talents", "abilities"})
    foe = create_character(game, profile, monster.stats, monster.equip, monster.pack, **traits)
    return foe if hidden else give_number(game, foe)


def give_number(game: Game, foe: Character) -> Character:
    """Numbered only once seen: a "Wolf 2" alone on the field would give a hidden first away."""
    if foe.monster is None or foe.number:
        return foe
    taken = [other.number for other in everyone(game) if other.monster == foe.monster]
    return game.put(foe.but(number=max(taken) + 1))
