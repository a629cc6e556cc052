"""Small battle maps drawn as text, with a hero and a player to explore them."""

from random import Random

from app.engine.kernel.history import last_action
from app.engine.kernel.seats import SPECTATOR
from app.engine.model.fight import piece_of
from tests.support.table import Table

DOOR = [4, 1, 4, 2]
# Two rooms of 4 by 3, with a door in the middle of the wall between them.
TWO_ROOMS = [["wall", [4, 0, 4, 1]], ["door", DOOR], ["wall", [4, 2, 4, 3]]]
DOOR_ID = "d4000-1000-4000-2000"
# How much harder a check must be to come out one way with any ordinary roll.
SURE, HOPELESS = -30, 30


class Dungeon(Table):
    def __init__(self, system="d12", walls=TWO_ROOMS, size=(8, 3), start=(0, 1), equip=(), pack=(), **edits):
        super().__init__(system)
        self.add("ada", equip=equip, pack=pack, max_hp=500)
        self.player = self.seat("Kate", "ada")
        (made,) = self.do("create_battle_map", name="Crypt", width=size[0], height=size[1], walls=walls)
        self.key = made["battle_map"]
        self.edit(starts={"party": start}, **edits)
        self.do("open_battle_map", battle_map=self.key)

    def edit(self, **edits):
        return self.do("edit_battle_map", battle_map=self.key, **edits)

    def foe(self, key, cell, **traits):
        self.add(key, side="foes", **traits)
        self.do("add_fighter", character=key, cell=cell)

    def walk(self, to):
        return self.do("move", by=self.player, actor="ada", to=to)

    def door(self, is_open, door=DOOR):
        return self.do("set_door", by=self.player, actor="ada", door=door, open=is_open)

    def act(self, type, **fields):
        return self.do(type, by=self.player, actor="ada", **fields)

    def cannot(self, type, **fields):
        return self.refuses(type, by=self.player, actor="ada", **fields)

    def deeds(self):
        return {deed["deed"]: deed for deed in self.section("at_hand", self.player)}

    def marks(self, seat=SPECTATOR):
        return {mark["id"]: mark for mark in self.section("fixtures", seat)}

    def in_sight(self):
        rows = self.shown("field_sight")["cells"]
        return {(x, y) for y, row in enumerate(rows) for x, digit in enumerate(row) if digit == "1"}

    def turn_to(self, key):
        for _ in range(20):
            if (turn := self.view()["fight"]["turn"]) == key:
                return
            self.do("end_turn", actor=turn)
        raise AssertionError(f"{key} never acts")

    def cell(self, key):
        return piece_of(self.world, key).cell

    def shown(self, section, seat=SPECTATOR):
        return self.section(section, seat)


def types(events):
    return [event["type"] for event in events]


def undo_each_action(table, next_command, commands):
    """Play so many commands, and see that Undo takes each action back whole. Returns the actions' count."""
    random, undone = Random(0), 0
    for _ in range(commands):
        before, action, sent = table.state(), last_action(table.world), next_command(table, random)
        table.attempt(*sent)
        if last_action(table.world) == table.world.seq != action:
            table.do("undo")
            assert table.state() == before, sent
            table.attempt(*sent)
            undone += 1
    return undone
