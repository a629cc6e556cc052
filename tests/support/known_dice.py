"""A server whose dice follow from `seq`, so that a test can work out what each command must have done."""

from random import Random

from app.engine.kernel.reducer import decide
from app.play import room
from app.store import checkpoints


def use_known_dice():
    room.decide = lambda world, seat, command, _, past: decide(world, seat, command, Random(world.seq), past)
    room.CHECKPOINT_EVERY, checkpoints.PRICE = 7, 0
