"""Bringing effects down on a character."""

from collections.abc import Iterable

from app.engine.characters.character import Character
from app.engine.characters.health import heal, wound
from app.engine.characters.telling import tell
from app.engine.dice.notation import roll
from app.engine.effects.conditions import lay_condition
from app.engine.effects.effect import Condition, Effect
from app.engine.fights.fight import Fighter
from app.engine.game import Game
from app.engine.values import Text

PLAIN_ICON = "sparkles"


def apply_effects(
    game: Game,
    key: str,
    effects: Iterable[Effect],
    source: Text | None = None,
    icon: str = PLAIN_ICON,
    user: str | None = None,
) -> None:
    """In order, and never on the dead. `source` and `icon` are the card's, and `user` is who used it."""
    for effect in effects:
        character = game.find(Character, user if user and effect.on == "user" else key)
        if character is not None and character.alive:
            _apply(game, character, effect, effect.name or source, effect.icon or icon)


def _apply(game: Game, character: Character, effect: Effect, source: Text | None, icon: str) -> None:
    if effect.kind == "text":
        tell(game, "effect_text", character=character, source=source, text=effect.text, rule="F9")
        return
    if effect.kind == "damage_each_round":
        _hurt_over_time(game, character, effect, source, icon)
        return
    rolled = roll(effect.amount, game.dice)
    how = {"source": source, "roll": rolled.told(), "rule": "F9"}
    if effect.kind == "damage":
        wound(game, character.key, max(0, rolled.total), "effect_damage", **how)
    elif effect.kind == "healing":
        heal(game, character.key, max(0, rolled.total), **how)
    elif effect.kind == "modifier":
        rounds = effect.rounds or None
        icon = _badge(icon, "upgrade" if rolled.total >= 0 else "broken-shield")
        condition = Condition(name=source, icon=icon, stat=effect.stat, amount=rolled.total, rounds=rounds)
        lay_condition(game, character, condition, roll=rolled.told())
    else:
        game.system.sheets.apply_effect(game, character, effect.kind, rolled.total, how)


def _badge(icon: str, telling: str) -> str:
    """A condition with no icon of its own shows what it does."""
    return telling if icon == PLAIN_ICON else icon


def _hurt_over_time(game: Game, character: Character, effect: Effect, source: Text | None, icon: str) -> None:
    """Outside a fight nobody counts rounds, so it runs its whole course at once."""
    if game.find(Fighter, character.key):
        condition = Condition(
            name=source, icon=_badge(icon, "drop"), damage=effect.amount, rounds=effect.rounds
        )
        lay_condition(game, character, condition)
    else:
        apply_effects(game, character.key, [effect.but(kind="damage")] * effect.rounds, source, icon)
