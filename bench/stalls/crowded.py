"""A campaign that is at its limits, or far beyond real use where it has none."""

from collections.abc import Iterator

from app.engine.kernel.seats import GM
from app.engine.kernel.world import Entity, World
from app.engine.model.atmosphere import Slide, Sound
from app.engine.model.campaign import RuleText
from app.engine.model.card import Card, Item
from app.engine.model.character import Character, Profile, heroes
from app.engine.model.encounter_table import Foes, Row, Table
from app.engine.model.monster import Monster
from app.engine.model.note import Note
from app.engine.model.quest import Quest, QuestProgress
from app.engine.model.stash import Stash
from app.engine.model.stat import Stat
from app.engine.model.talent import Talent
from app.engine.model.vendor import Market, Vendor, Ware
from app.engine.rules.atmosphere.pictures import MOST_SLIDES
from app.engine.rules.atmosphere.sounds import MOST_SOUNDS
from app.engine.rules.library.things import MOST_OF_A_KIND
from app.engine.rules.notes.commands import MOST_NOTES
from app.importers.limits import MOST_CARDS, MOST_ROWS, MOST_TABLES
from bench.campaigns import demo

MONSTERS = 500
PEOPLE = 200
QUESTS = 300
WARES = 300
PACKED = 200
UPLOAD = "0" * 32


def _library(world: World) -> Iterator[Entity]:
    sword, wolf = world.get(Card, "sword"), world.get(Monster, "wolf")
    yield from (sword.but(key=f"blade{n}", name=f"Blade {n}") for n in range(MOST_CARDS))
    yield from (wolf.but(key=f"beast{n}", name=f"Beast {n}") for n in range(MONSTERS))
    rows = tuple(
        Row(low=n + 1, high=n + 1, text=f"Something stirs, {n}", foes=(Foes(monster=f"beast{n % MONSTERS}"),))
        for n in range(MOST_ROWS)
    )
    yield Table(key="long", name="Long", die=f"1d{MOST_ROWS}", rows=rows)
    yield from (Table(key=f"road{n}", name=f"Road {n}", rows=rows[:12]) for n in range(MOST_TABLES))
    yield Vendor(key="bazaar", name="Bazaar", stock=tuple(Ware(card=f"blade{n}") for n in range(WARES)))
    yield Market(vendors=("bazaar",))


def _rules(world: World) -> Iterator[Entity]:
    for kind in (Stat, Talent, RuleText):
        for n in range(len(world.all(kind)), MOST_OF_A_KIND[kind.entity]):
            yield kind(
                key=f"{kind.entity}{n}", name=f"Own {n}", text="A **house** rule, with 1d6 in it. " * 10
            )


def _people(world: World, count: int) -> Iterator[Entity]:
    pack = tuple(Item(card=f"blade{n}") for n in range(PACKED))
    yield from (hero.but(pack=pack) for hero in heroes(world))
    yield Stash(pack=pack)
    for n in range(count):
        yield Character(key=f"person{n}", side="neutral", created=100 + n, hp=5, met=True)
        yield Profile(key=f"person{n}", name=f"Person {n}", icon="hood")


def _story() -> Iterator[Entity]:
    text = "We met [[person:person1]] and **paid** 2d6 for it.\n\n" * 20
    for n in range(MOST_NOTES["gm"] - 10):
        yield Note(key=f"old{n}", author=GM.key, title=f"Note {n}", text=text, everyone=True)
    for n in range(QUESTS):
        yield Quest(key=f"quest{n}", name=f"Quest {n}", text=f"Find the *thing* number {n}. " * 10)
        yield QuestProgress(key=f"quest{n}", status="open")
    yield from (Slide(key=f"slide{n}", name=f"Slide {n}", picture=UPLOAD) for n in range(MOST_SLIDES))
    for n in range(MOST_SOUNDS):
        yield Sound(key=f"sound{n}", name=f"Sound {n}", channel="music", file=UPLOAD, seconds=60)


def crowded(people: int = PEOPLE) -> World:
    world = demo()
    more = [*_library(world), *_rules(world), *_people(world, people), *_story()]
    return World(world.system, [*world.entities(), *more])
