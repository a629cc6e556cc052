"""What importing a rule pack would do: the command itself, run on a draft and read off its changes."""

from functools import partial
from random import Random

from typing_extensions import TypedDict

from app.engine.kernel.dice_source import Dice
from app.engine.kernel.refusal import why_not
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Json
from app.engine.kernel.world import State, World
from app.engine.model.campaign import RuleSet
from app.engine.model.character import Character, everyone
from app.engine.model.events.campaign import RuleValue
from app.engine.model.stat import stats_of
from app.engine.rules.characters.stats import require_stat
from app.engine.rules.library.things import kinds, title_of
from app.engine.rules.visibility.characters import name_of


class KindChanges(TypedDict):
    kind: str
    added: list[Text]
    replaced: list[Text]


class RuleChange(TypedDict):
    name: str
    before: RuleValue
    value: RuleValue


class PackPreview(TypedDict):
    things: list[KindChanges]
    rules: list[RuleChange]
    # Of the stats that it brings, which its formulas name.
    stats: dict[str, Text]
    # The characters whose own numbers would then lie outside its limits.
    misfits: list[Text]


def _fits(state: State, character: Character) -> bool:
    known = ((key, value) for key, value in character.stats.items() if key in stats_of(state))
    return not any(why_not(partial(require_stat, state, key, value, key)) for key, value in known)


def pack_preview(world: World, command: Json) -> PackPreview:
    game = Transaction(world, Dice(Random()))
    world.system.registry.command(command).run(game)
    things = {kind: KindChanges(kind=kind, added=[], replaced=[]) for kind in map(str, kinds(world))}
    rules: list[RuleChange] = []
    for kind, _, before, after in game.changes():
        if kind in things and after:
            things[kind]["replaced" if before else "added"].append(title_of(game, after))
        elif isinstance(after, RuleSet):
            changed = ((name, value) for name, value in after if value != getattr(before, name))
            rules += (
                RuleChange(name=name, before=getattr(before, name), value=value) for name, value in changed
            )
    return {
        "things": [it for it in things.values() if it["added"] or it["replaced"]],
        "rules": rules,
        "stats": {key: stat.name for key, stat in stats_of(game).items()},
        "misfits": [name_of(game, it) for it in everyone(game) if _fits(world, it) and not _fits(game, it)],
    }
