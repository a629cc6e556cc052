"""Bringing effects down on a character."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, get_args

from app.engine.dice.parser import names_in
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import why_not
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.card import Card
from app.engine.model.character import Character
from app.engine.model.effect import WITHOUT_AMOUNT, Condition, Effect, EffectKind
from app.engine.model.events.effects import EffectFailed, EffectFood, EffectText, Resisted
from app.engine.model.events.parts import Cause
from app.engine.model.fight import Fighter
from app.engine.model.party import Party, add_food
from app.engine.model.system import EffectHandler, RolledEffect, rollable, sheets_of, system_of
from app.engine.rules.characters.health import heal, require_room_to_rise
from app.engine.rules.characters.pools import change_pool
from app.engine.rules.characters.scope import Scope
from app.engine.rules.effects.conditions import end_conditions, hurt, lay_condition
from app.engine.rules.visibility.telling import mention, tell

PLAIN_ICON = "sparkles"


class Source(NamedTuple):
    """The card or the trigger that effects come from."""

    name: Text | None = None
    icon: str | None = None
    # Whose numbers `@key` reads, if not the bearer's own, and who `@target` is.
    user: str | None = None
    other: str | None = None
    # For a trigger: how much happened, whether it may raise the dead, and its origin if it is secret.
    amount: int = 0
    may_raise: bool = False
    secret: str | None = None


NO_SOURCE = Source()


def of_card(card: Card, user: str, target: str) -> Source:
    return Source(card.name, card.icon, user, target)


def apply_effects(game: Transaction, key: str, effects: Iterable[Effect], source: Source = NO_SOURCE) -> None:
    """Apply effects in order, skipping the dead. Those that call for the same check share one roll."""
    other = source.other if source.user else key
    passed: dict[tuple[str, str, int], bool] = {}
    for effect in effects:
        if (bearer := bearer_of(game, key, effect, source)) is None:
            continue
        is_halved = False
        if (save := effect.check) and save.skill in rollable(game):
            if (roll := (bearer.key, save.skill, save.harder)) not in passed:
                passed[roll] = sheets_of(game).check(game, bearer, save.skill, "F9", save.harder).success
            is_halved = passed[roll]
            if is_halved and (save.passing == "cancels" or not _can_be_halved(effect)):
                tell(
                    game,
                    Resisted(character=mention(game, bearer), source=effect.name or source.name, rule="F9"),
                )
                continue
        user = game.find(Character, source.user or bearer.key) or bearer
        scope = Scope(game, user, game.find(Character, other or ""), amount=source.amount)
        _Application(game, effect, game.get(Character, bearer.key), source, scope, is_halved).apply()


def bearer_of(game: Transaction, key: str, effect: Effect, source: Source) -> Character | None:
    """Whom the effect would fall on, if anyone whom it can reach."""
    other = source.other if source.user else key
    bearer = game.find(
        Character, {"target": key, "user": source.user or key, "other": other or ""}[effect.on]
    )
    reaches_the_dead = source.may_raise and effect.kind in ("healing", "summon", "text")
    return bearer if bearer and (bearer.alive or reaches_the_dead) else None


def _can_be_halved(effect: Effect) -> bool:
    """What lasts for rounds is halved in time, and a modifier and the rest in amount."""
    if effect.kind in ("condition", "damage_each_round"):
        return effect.rounds > 1
    return effect.kind not in WITHOUT_AMOUNT


@dataclass(frozen=True)
class _Application:
    """One effect being applied to one character."""

    game: Transaction
    effect: Effect
    bearer: Character
    source: Source
    scope: Scope
    is_halved: bool

    @property
    def name(self) -> Text | None:
        return self.effect.name or self.source.name

    def halved(self, number: int) -> int:
        return int(Fraction(number, 2)) if self.is_halved else number

    def apply(self) -> None:
        game, effect, key = self.game, self.effect, self.bearer.key
        if effect.kind == "text":
            event = EffectText(
                character=mention(game, self.bearer), source=self.name, text=effect.text, rule="F9"
            )
            if self.source.secret:
                game.emit(event, GM_ONLY)
            else:
                tell(game, event)
        elif effect.kind == "end_condition":
            end_conditions(game, key, lambda it: effect.name is None or it.is_called(effect.name))
        elif effect.kind == "condition":
            holds = {name: getattr(effect, name) for name in ("modifiers", "forbids", "triggers")}
            self.lay(
                PLAIN_ICON, rounds=self.halved(effect.rounds) or None, until_ended=not effect.rounds, **holds
            )
        elif effect.kind == "damage_each_round":
            self.hurt_over_time()
        else:
            self.roll_and_handle()

    def roll_and_handle(self) -> None:
        game, effect, user = self.game, self.effect, self.scope.character or self.bearer
        rolled = self.scope.roll(game, effect.amount)
        amount, cause = self.halved(rolled.total), Cause(source=self.name, roll=rolled.told(), rule="F9")
        if self.is_halved:
            cause["halved"] = True
        if effect.kind == "modifier":
            icon = "upgrade" if amount >= 0 else "broken-shield"
            self.lay(icon, cause, stat=effect.stat, amount=amount, rounds=effect.rounds or None)
        elif handle := system_of(game).effects.get(effect.kind):
            by = next((it for it in (user, self.scope.target) if it and it.key != self.bearer.key), None)
            handle(game, RolledEffect(effect, self.bearer, amount, cause, by, user))

    def lay(self, usual_icon: str, cause: Cause | None = None, **fields: Any) -> None:
        icon = self.effect.icon or self.source.icon or usual_icon
        origin = None if self.name else self.source.secret
        condition = Condition(name=self.name, icon=icon, origin=origin, **fields)
        lay_condition(self.game, self.bearer, condition, cause or Cause(source=self.name, rule="F9"))

    def hurt_over_time(self) -> None:
        """Outside a fight nobody counts rounds, so it runs its whole course at once."""
        formula, rounds = self.effect.amount, self.halved(self.effect.rounds)
        if self.game.find(Fighter, self.bearer.key):
            known = {name: self.scope(name) for name in names_in(formula)}
            self.lay(
                "drop", damage=formula, known=known, secret=self.scope.secrets_in(formula), rounds=rounds
            )
            return
        for _ in range(rounds):
            if self.game.get(Character, self.bearer.key).alive:
                replace(self, effect=self.effect.but(kind="damage"), is_halved=False).roll_and_handle()


def report_failure(game: Transaction, rolled: RolledEffect) -> None:
    """Tell the GM of an effect that cannot be carried out. A refusal would undo the blow that caused it."""
    game.emit(EffectFailed(source=rolled.cause.get("source"), kind=rolled.effect.kind), GM_ONLY)


def _damage(game: Transaction, rolled: RolledEffect) -> None:
    is_own = rolled.user.key == rolled.bearer.key
    hurt(game, rolled.bearer.key, rolled.amount, rolled.cause, None if is_own else rolled.user.key)


def _healing(game: Transaction, rolled: RolledEffect) -> None:
    if not rolled.bearer.alive and why_not(lambda: require_room_to_rise(game, rolled.bearer.key)):
        report_failure(game, rolled)
    else:
        heal(game, rolled.bearer.key, max(0, rolled.amount), rolled.cause)


def _pool(game: Transaction, rolled: RolledEffect) -> None:
    change = max(0, rolled.amount) * (-1 if rolled.effect.kind == "spend" else 1)
    change_pool(game, rolled.bearer.key, rolled.effect.pool or "", change, rolled.cause)


def _food(game: Transaction, rolled: RolledEffect) -> None:
    if rolled.bearer.side == "party" and (change := add_food(game, rolled.amount)):
        left = game.get(Party).food
        tell(
            game,
            EffectFood(character=mention(game, rolled.bearer), change=change, left=left, **rolled.cause),
        )


ON_THE_SHEET: dict[str, EffectHandler] = {
    "damage": _damage,
    "healing": _healing,
    "spend": _pool,
    "restore": _pool,
    "food": _food,
}
# The kinds that need no handler, and that every system has.
LASTING_AND_TEXT = ("condition", "end_condition", "modifier", "damage_each_round", "text")


def effect_kinds(state: State) -> list[str]:
    return [kind for kind in get_args(EffectKind) if kind in (*LASTING_AND_TEXT, *system_of(state).effects)]
