"""The library's shelves, and the thing that is open. All of it is the GM's alone."""

from typing_extensions import TypedDict

from app.engine.kernel.text import Text
from app.engine.kernel.values import Json
from app.engine.kernel.world import Entity, State
from app.engine.model.card import Card
from app.engine.model.character import Character, heroes
from app.engine.model.encounter_table import Table
from app.engine.model.monster import Monster
from app.engine.model.stat import GROUPS, Stat, stats_of
from app.engine.model.system import system_of
from app.engine.rules.characters.carrying import outfitted
from app.engine.rules.characters.stats import stat
from app.engine.rules.library.proofing import warnings
from app.engine.rules.library.relevance import reshaped
from app.engine.rules.library.things import OF_THE_RULES, kinds, model_of, title_of
from app.engine.rules.library.uses import Use, links, uses
from app.engine.rules.visibility.characters import name_of
from app.engine.views.labels import Pictured
from app.engine.views.seat_view import SeatView, gm_section

# Cards of any other type lie with the goods.
CARD_SHELVES = ("weapon", "armour", "shield", "ability", "potion", "component", "goods")
# What stands for the key in the subject of a new thing. No key can be this.
NEW = "~"
ICONS = {
    "table": "scroll-unfurled",
    "recipe": "cauldron",
    "trigger": "lightning-arc",
    "ruling": "scales",
    "rule": "open-book",
}


class ListedThing(Pictured):
    kind: str
    shelf: str
    retired: bool
    warned: bool


class StatValue(TypedDict):
    stat: str
    value: int


class OnSheet(TypedDict):
    name: Text
    value: int


class Library(TypedDict):
    shelves: list[str]
    things: list[ListedThing]
    new: str


class OpenThing(ListedThing):
    draft: Json
    uses: list[Use]
    # The rules rely on it, so it cannot be retired.
    stays: bool


class OpenShelf(TypedDict):
    kind: str
    key: None
    shelf: str
    draft: Json | None


def shelves(state: State) -> list[str]:
    cards = (shelf for shelf in CARD_SHELVES if shelf not in system_of(state).hints.lacks)
    return [*cards, *(kind for kind in kinds(state) if kind not in ("card", *OF_THE_RULES))]


def shelf_of(state: State, thing: Entity) -> str:
    if isinstance(thing, Card):
        return thing.type if thing.type in shelves(state) else "goods"
    return thing.entity


def _listed(state: State, thing: Entity) -> ListedThing:
    return {
        "kind": thing.entity,
        "key": thing.key,
        "shelf": shelf_of(state, thing),
        "name": title_of(state, thing),
        "icon": getattr(thing, "icon", None) or ICONS[thing.entity],
        "retired": getattr(thing, "retired", False),
        "warned": isinstance(thing, Table) and bool(warnings(state, thing)),
    }


def stat_block(state: State, monster: Monster) -> list[StatValue]:
    """The numbers that it would fight with, gear counted: the derived ones, and those that were set."""
    bare = Character(side="foes", created=0, hp=1, stats=monster.stats, talents=monster.talents)
    foe = outfitted(state, bare, monster.equip, ())
    foe, stats = foe.but(hp=stat(state, foe, "max_hp")), stats_of(state)
    shown = [name for name in stats if stats[name].group == "derived"]
    shown += [name for name in stats if name in monster.stats and name not in shown]
    return [{"stat": name, "value": stat(state, foe, name)} for name in shown]


def on_sheets(state: State, own: Stat) -> list[OnSheet]:
    """What each hero would have of it."""
    return [{"name": name_of(state, hero), "value": stat(state, hero, own.key)} for hero in heroes(state)]


@gm_section
def library(view: SeatView) -> Library:
    world = view.world
    shelved = (kind for kind in kinds(world) if kind not in OF_THE_RULES)
    things = [_listed(world, thing) for kind in shelved for thing in world.by_key(kind).values()]
    return {"shelves": shelves(world), "things": sorted(things, key=lambda thing: thing["key"]), "new": NEW}


@gm_section
def battle_map_uses(view: SeatView) -> dict[str, list[Use]]:
    found: dict[str, list[Use]] = {}
    for link in links(view.world):
        if link.kind == "field":
            found.setdefault(link.key, []).append(link.shown())
    return found


@gm_section
def library_open(view: SeatView) -> OpenThing | OpenShelf:
    """The subject is a shelf, as in `monster`, or a thing on it, as in `monster/wolf` or `card/sword`.

    A new stat is asked for by its group, as a new card is by its type.
    """
    world = view.world
    shelf, _, key = view.subject.partition("/")
    kind = shelf if shelf in kinds(world) else "stat" if shelf in GROUPS else "card"
    shelf = shelf if shelf in (*shelves(world), *OF_THE_RULES, *GROUPS) else CARD_SHELVES[0]
    model = model_of(world, kind)
    if thing := world.find(model, key):
        draft = thing.model_dump(mode="json", exclude={"key", "retired"})
        stays = kind == "stat" and key in system_of(world).hints.relies_on
        return {**_listed(world, thing), "draft": draft, "uses": uses(world, kind, key), "stays": stays}
    starts: dict[str, Json] = {
        "card": {"type": shelf},
        "stat": {"group": shelf, "rollable": shelf != "derived"} if shelf in GROUPS else {},
        "trigger": {"when": "turn_start", "effects": [{"kind": "damage", "amount": "1"}]},
    }
    blank = reshaped(world, model, starts.get(kind, {}))
    blank = {name: value for name, value in blank.items() if name != "key" and value is not None}
    return {"kind": kind, "key": None, "shelf": shelf, "draft": blank if key == NEW else None}
