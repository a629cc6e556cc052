"""The events that only `custom` has."""

from app.engine.dice.notation import RolledFields
from app.engine.dice.parser import parse
from app.engine.dice.tree import pools, references
from app.engine.kernel.events import Event
from app.engine.kernel.text import AnyText
from app.engine.kernel.values import Json
from app.engine.model.events.characters import Wounded
from app.engine.model.events.parts import CausedEvent, Mention, OwnRoll


class Tested(OwnRoll):
    """Players see its dice and how it went, but no secret number in it, and then no total either."""

    roll: RolledFields | None = None
    rule: str

    def public(self) -> Json:
        fields = Event.public(self)
        if not (self.roll and (secret := self.roll.get("secret"))):
            return fields
        # The number of dice thrown would tell it.
        sizes = (pool.size for pool in pools(parse(self.roll["expression"])) if pool.size)
        if any(reference.name in secret for size in sizes for reference in references(size)):
            return {name: it for name, it in fields.items() if name != "roll"}
        # Which sum of a group was dropped would tell how large it is.
        reading = [
            {
                name: it
                for name, it in part.items()
                if name != "dropped" and (name != "value" or part.get("reference") not in secret)
            }
            for part in self.roll["reading"]
        ]
        return {
            **fields,
            "roll": {"expression": self.roll["expression"], "rolls": self.roll["rolls"], "reading": reading},
        }


class Checked(Tested):
    type = "check"

    skill: str
    success: bool
    band: AnyText | None = None


class Attacked(Tested):
    type = "attack"

    target: Mention
    weapon: AnyText
    success: bool


class InitiativeRolled(Tested):
    type = "initiative"


class Allowed(Tested):
    """Steps or actions that dice have given for a turn."""

    type = "allowed"

    name: str


class Damaged(Wounded):
    type = "damage"
    dice_fields = ("roll", "weapon_roll")

    roll: RolledFields
    weapon_roll: RolledFields | None = None

    def public(self) -> Json:
        fields = super().public()
        return {**fields, "weapon_roll": None} if self.roll.get("secret") else fields


class ActionsChanged(CausedEvent):
    type = "actions_changed"

    change: int


EVENTS = (Checked, Attacked, InitiativeRolled, Allowed, Damaged, ActionsChanged)
