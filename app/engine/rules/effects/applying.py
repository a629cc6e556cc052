"""Bringing effects down on a character."""

from collections.abc import Iterable

from app.engine.dice.notation import roll
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character
from app.engine.model.effect import Condition, Effect
from app.engine.model.events.effects import EffectText
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fighter
from app.engine.model.system import sheets_of
from app.engine.rules.characters.health import heal
from app.engine.rules.effects.conditions import hurt, lay_condition
from app.engine.rules.visibility.telling import mention, tell

PLAIN_ICON = "sparkles"


def apply_effects(
    game: Transaction,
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


def _apply(game: Transaction, character: Character, effect: Effect, source: Text | None, icon: str) -> None:
    if effect.kind == "text":
        tell(game, EffectText(character=mention(game, character), source=source, text=effect.text, rule="F9"))
        return
    if effect.kind == "damage_each_round":
        _hurt_over_time(game, character, effect, source, icon)
        return
    rolled = roll(effect.amount, game.dice)
    cause = Cause(source=source, roll=rolled.told(), rule="F9")
    if effect.kind == "damage":
        hurt(game, character.key, rolled, source)
    elif effect.kind == "healing":
        heal(game, character.key, max(0, rolled.total), cause)
    elif effect.kind == "modifier":
        rounds = effect.rounds or None
        icon = _badge(icon, "upgrade" if rolled.total >= 0 else "broken-shield")
        condition = Condition(name=source, icon=icon, stat=effect.stat, amount=rolled.total, rounds=rounds)
        lay_condition(game, character, condition, rolled)
    else:
        sheets_of(game).apply_effect(game, character, effect.kind, rolled.total, cause)


def _badge(icon: str, telling: str) -> str:
    """A condition with no icon of its own shows what it does."""
    return telling if icon == PLAIN_ICON else icon


def _hurt_over_time(
    game: Transaction, character: Character, effect: Effect, source: Text | None, icon: str
) -> None:
    """Outside a fight nobody counts rounds, so it runs its whole course at once."""
    if game.find(Fighter, character.key):
        condition = Condition(
            name=source, icon=_badge(icon, "drop"), damage=effect.amount, rounds=effect.rounds
        )
        lay_condition(game, character, condition)
    else:
        apply_effects(game, character.key, [effect.but(kind="damage")] * effect.rounds, source, icon)
