"""A table with a few cards of the tests' own, so that tuning the shipped ones breaks nothing here."""

from app.engine.kernel.seats import GM
from app.engine.kernel.text import LANGUAGES, localise
from app.engine.model.character import Character
from app.engine.model.stash import stash_of
from app.web.rendering import Renderer
from tests.support.table import Table

RENDERER = Renderer("", "test")
CARDS = {
    "tonic": {"type": "potion", "price": 40, "effects": [{"kind": "healing", "amount": 5}]},
    "cap": {"type": "armour", "slot": "hat", "price": 100, "bonuses": {"max_hp": 4}},
    "hood": {"type": "armour", "slot": "hat"},
    "pebble": {"type": "gem", "price": 251},
    "hare": {"type": "ingredient", "price": 4},
    "ore": {"type": "material"},
    **{letter: {"type": "component"} for letter in "ABCDE"},
}


class Shoppers(Table):
    """Ada and Bo, each with 30 health, stand on an empty map."""

    def __init__(self, system="d12", seed=0, **ada):
        super().__init__(system, seed=seed)
        for key, fields in CARDS.items():
            self.write("card", key, name=key.title(), **fields)
        self.add("ada", **{"max_hp": 30, **ada})
        self.add("bo", max_hp=30)

    def do(self, type, /, **fields):
        """Every event is also put into words, which fails on a missing message or value."""
        events = super().do(type, **fields)
        for event in self.journal[-1].told_to(GM):
            for language in LANGUAGES:
                RENDERER.log_line(language, self.world.system.key, event)
        return events

    def write(self, kind, key, **fields):
        self.put(self.world.system.registry.entity(kind, {"key": key, **fields}))

    def deal(self, to, **counts):
        for card, count in counts.items():
            self.do("deal_item", to=to, card=card, count=count)

    def fund(self, to, **coins):
        self.do("deal_coins", to=to, coins=coins)

    def holder(self, key):
        return stash_of(self.world) if key is None else self.world.get(Character, key)

    def pack(self, key):
        return {item.card + "+" * item.quality: item.count for item in self.holder(key).pack}

    def hands(self, key):
        return [item.card + "+" * item.quality for item in self.holder(key).hands]

    def purse(self, key):
        return tuple(self.holder(key).purse.counts().values())

    def food(self):
        return self.view()["party"]["food"]

    def section(self, name, seat=GM, subject=""):
        return localise(super().section(name, seat, subject), "en")

    def fight(self):
        """Ada acts first, in d12."""
        self.do("set_stat", character="ada", name="initiative", value=99)
        self.add("orc", side="foes", max_hp=50)
        self.do("start_fight", foes=["orc"], distance=0)
