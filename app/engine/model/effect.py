"""What an effect says, the triggers that bring effects about, and the condition that a lasting one leaves."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from app.engine.dice.notation import Formula, OptionalFormula
from app.engine.kernel.refusal import Invalid
from app.engine.kernel.text import Text, Title, folded, spellings
from app.engine.kernel.values import Count, Json, Key, Number, Value
from app.engine.kernel.world import Entity

EffectKind = Literal[
    "damage", "healing", "condition", "end_condition", "modifier", "damage_each_round", "ap_loss", "madness",
    "spend", "restore", "push", "pull", "summon", "give", "take", "food", "text",
]  # fmt: skip
When = Literal[
    "fight_start", "fight_end", "round_start", "turn_start", "turn_end", "hit", "critical", "miss", "damaged",
    "down", "cell_entered", "hungry", "rest", "new_day",
]  # fmt: skip
Once = Literal["fight", "day"]
Barred = Literal["moving", "acting"]
Rounds = Annotated[int, Field(strict=True, ge=0, le=100)]
Harder = Annotated[int, Field(strict=True, ge=-30, le=30)]

# The field that each kind cannot do without.
NEEDS = {
    "modifier": "stat",
    "damage_each_round": "rounds",
    "text": "text",
    "condition": "name",
    "summon": "monster",
    **dict.fromkeys(("spend", "restore"), "pool"),
    **dict.fromkeys(("give", "take"), "card"),
}
ONE_BY_DEFAULT = ("summon", "give", "take", "push", "pull")
WITHOUT_AMOUNT = ("text", "condition", "end_condition")
# A trigger in a condition that a trigger in a condition lays, and so on.
MOST_NESTED = 3


class Save(Value):
    """A check that whoever an effect falls on rolls against it."""

    skill: Key
    harder: Harder = 0
    passing: Literal["halves", "cancels"] = "halves"


class Effect(Value):
    kind: EffectKind
    # A modifier, madness and food may be negative. Armour does not lessen an effect's damage.
    amount: Formula = "0"
    # What a modifier changes, what is spent or restored, what is given or taken, and what is summoned.
    stat: Key | None = None
    pool: Key | None = None
    card: Key | None = None
    monster: Key | None = None
    # What its condition is called and shown as, if not as the card is.
    name: Title | None = None
    icon: Key | None = None
    # With none, a modifier lasts until the day ends, and a condition until it is ended.
    rounds: Rounds = 0
    # On a card, `target` and `other` are whom it is used on. In a trigger, `target` and `user` are the one
    # concerned.
    on: Literal["target", "user", "other"] = "target"
    # Free text, for the GM to rule on.
    text: Text = ""
    # What a condition holds.
    modifiers: dict[Key, Number] = Field(default_factory=dict, max_length=100)
    forbids: Annotated[tuple[Barred, ...], Field(max_length=2)] = ()
    triggers: "Triggers" = ()
    check: Save | None = None

    @model_validator(mode="before")
    @classmethod
    def _counts_one(cls, fields: object) -> object:
        if isinstance(fields, dict) and fields.get("kind") in ONE_BY_DEFAULT:
            return {"amount": "1", **fields}
        return fields

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (needed := NEEDS.get(self.kind)) and not getattr(self, needed):
            raise ValueError(Invalid(f"effect_needs_{needed}", field=needed))
        if self.nesting > MOST_NESTED:
            raise ValueError(Invalid("triggers_too_nested", field="triggers", most=MOST_NESTED))
        return self

    @property
    def nesting(self) -> int:
        inner = (effect.nesting for trigger in self.triggers for effect in trigger.effects)
        return 1 + max(inner, default=0) if self.triggers else 0


Effects = Annotated[tuple[Effect, ...], Field(max_length=20)]


class Trigger(Value):
    """When something happens to a character, and a formula is above 0, effects follow."""

    # With none, it goes by what carries it.
    name: Title | None = None
    when: When
    test: OptionalFormula = Field(None, alias="if")
    once: Once | None = None
    # Players see what any trigger does, but are told its name and its text only if it is public.
    public: bool = False
    effects: Effects = ()


Triggers = Annotated[tuple[Trigger, ...], Field(max_length=10)]
Effect.model_rebuild()


class CampaignTrigger(Entity, Trigger):
    """It holds for every character."""

    entity = "trigger"
    is_edited = True

    name: Title


class Condition(Value):
    """It changes `stat` by `amount`, or deals `damage` as each round begins, or is a named state."""

    name: Title | None = None
    icon: Key
    # For one that a secret trigger left without a name, what tells it from another.
    origin: str | None = None
    stat: Key | None = None
    amount: Number = 0
    damage: Formula | None = None
    # What the references in `damage` stood for when it was laid, and which of them only the GM may know.
    known: dict[str, Number] = Field(default_factory=dict)
    secret: tuple[str, ...] = ()
    modifiers: dict[Key, Number] = Field(default_factory=dict)
    forbids: tuple[Barred, ...] = ()
    triggers: Triggers = ()
    # The rounds that are left. With none it lasts until the day ends or, with `until_ended`, past that.
    rounds: Rounds | None = None
    until_ended: bool = False
    # The round that a modifier arrives in is not counted, or one laid last in a round would do nothing.
    counting: bool = False
    # Those walked outside a fight that do not yet make up a round.
    steps: Count = 0

    @property
    def takes_a_turn(self) -> bool:
        """Whether it tells in its bearer's turn, so that each turn under it should count as a round."""
        return bool(self.forbids) or any(it.when in ("turn_start", "turn_end") for it in self.triggers)

    def is_like(self, other: "Condition") -> bool:
        """Whether one takes the place of the other. One card may lay several that are not alike."""
        is_same_source = (self.name, self.origin) == (other.name, other.origin)
        return is_same_source and self.stat == other.stat and (self.damage is None) == (other.damage is None)

    def is_called(self, name: Text) -> bool:
        """Whether it has this name in any language. "" stands for no name."""
        own = {folded(written) for written in spellings(self.name or "")}
        return not own.isdisjoint(map(folded, spellings(name)))


def without_secrets(fields: Json) -> Json:
    """A dumped card, effect or trigger with only its public triggers."""
    lists = (
        name for name in ("triggers", "effects", "critical_effects", "failure_effects") if fields.get(name)
    )
    return {
        **fields,
        **{
            name: tuple(without_secrets(it) for it in fields[name] if it.get("public", True))
            for name in lists
        },
    }
