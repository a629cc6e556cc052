"""The table that the tour plays at."""

from contextlib import contextmanager

from app.engine.kernel.answering import pending
from app.engine.model.fight import Fight
from tests.support.own_rules import afflict
from tests.support.stage import save
from tests.support.table import Table

HERO = "yozhik"


class LoadedDice:
    """With no seed to shift, a rule that comes to roll one die more changes nothing after it."""

    pick = max

    def randint(self, low, high):
        return self.pick(low, high)


class Stage(Table):
    """The demo, where every die shows its highest face."""

    # The campaign's files, and what the chapters leave for the freezing to note.
    assets = player = portrait = None

    def __init__(self, game):
        super().__init__(game, "demo")
        self.random, self.system = LoadedDice(), self.world.system.key

    @contextmanager
    def unlucky(self):
        self.random.pick = min
        yield
        self.random.pick = max

    def make(self, kind, type, /, **fields):
        """Run a command, and return the key of the entity of this kind that it has made."""
        self.do(type, **fields)
        return next(it.key for it in self.journal[-1].changes if it.entity == kind and it.before is None)

    def write(self, kind, key, /, **fields):
        save(self, kind, key, name=key.title(), **fields)

    def write_table(self, key, **row):
        self.write("table", key, die="1", rows=[{"low": 1, "high": 1, **row}])

    def affect(self, character, kind, **fields):
        afflict(self, character, kind=kind, **fields)

    def give_turn(self, actor):
        for _ in self.world.get(Fight).order:
            if (turn := self.world.get(Fight).turn) != actor:
                self.do("end_turn", actor=turn)

    @property
    def decision(self):
        return pending(self.world)[0].key

    def agree(self):
        """Answer with the first option until nothing is pending."""
        while asked := pending(self.world):
            self.do("answer", decision=asked[0].key, option=asked[0].question.options[0])
