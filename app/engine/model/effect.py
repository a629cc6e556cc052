"""What an effect says, and the condition that a lasting one leaves on a character."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.engine.dice.notation import Formula
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text, Title
from app.engine.kernel.values import Key, Number, Value

EffectKind = Literal["damage", "healing", "ap_loss", "modifier", "damage_each_round", "madness", "text"]
Rounds = Annotated[int, Field(strict=True, ge=0, le=100)]


class Effect(Value):
    kind: EffectKind
    # Dice or a number. A modifier and madness may be negative. Armour does not lessen an effect's damage.
    amount: Formula = "0"
    # What a modifier changes.
    stat: Key | None = None
    # How long a modifier or damage each round lasts. A modifier with none lasts until the day ends.
    rounds: Rounds = 0
    # Whom it falls on: the target, or whoever used the card.
    on: Literal["target", "user"] = "target"
    # What its condition is called and shown as, if not as the card is.
    name: Title | None = None
    icon: Key | None = None
    # Free text, for the GM to rule on.
    text: Text = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.kind == "modifier" and self.stat is None:
            raise ValueError(Invalid("effect_needs_stat", field="stat"))
        if self.kind == "damage_each_round" and not self.rounds:
            raise ValueError(Invalid("effect_needs_rounds", field="rounds"))
        if self.kind == "text" and not self.text:
            raise ValueError(Invalid("effect_needs_text", field="text"))
        return self


Effects = Annotated[tuple[Effect, ...], Field(max_length=20)]


class Condition(Value):
    """It changes `stat` by `amount`, or deals `damage` as each round begins."""

    name: Title | None = None
    icon: Key
    stat: Key | None = None
    amount: Number = 0
    damage: Formula | None = None
    # The rounds that are left, or None until the day ends.
    rounds: Rounds | None = None
    # The round that a modifier arrives in is not counted, or one laid last in a round would do nothing.
    counting: bool = False
