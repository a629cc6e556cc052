"""Changing the campaign's settings and the numbers in its rules."""

from pydantic import StrictBool, StrictInt, StrictStr, ValidationError

from app.engine.kernel.command import Action, Command
from app.engine.kernel.refusal import Forbidden, Invalid
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign, Holding, Message, rule_sets
from app.engine.model.character import everyone
from app.engine.model.events.campaign import RuleChanged
from app.engine.rules.characters.health import follow_correction


class SetRule(Action):
    """Change one number or switch for this campaign. The past stays as it was played."""

    type = "set_rule"
    works_in_pause = True

    name: Key
    value: StrictBool | StrictInt | StrictStr | tuple[StrictInt, ...]

    def run(self, game: Transaction) -> None:
        holders = [rules for rules in rule_sets(game) if self.name in type(rules).model_fields]
        if not holders or self.name == "key":
            raise Invalid("no_rule", field="name", name=self.name)
        try:
            game.put(holders[0].revised(**{self.name: self.value}))
        except ValidationError:
            raise Invalid("bad_rule_value", field="value", name=self.name) from None
        game.emit(RuleChanged(name=self.name, before=getattr(holders[0], self.name), value=self.value))
        # The rule may have lowered someone's maximum.
        for character in everyone(game):
            follow_correction(game, character.key)

    def screen(self, game: Transaction) -> str:
        return "rules"


class EditCampaign(Command):
    """Rename the campaign, let players enter real dice, or close the table to new seats."""

    type = "edit_campaign"

    name: Name | None = None
    players_enter_dice: StrictBool | None = None
    closed_to_new_seats: StrictBool | None = None

    def run(self, game: Transaction) -> None:
        changes = self.model_dump(
            include={"name", "players_enter_dice", "closed_to_new_seats"}, exclude_none=True
        )
        game.put(game.get(Campaign).but(**changes))


class SetHolding(Command):
    """Show spectators the holding screen, or the game again. A message that is left out stays as it was."""

    type = "set_holding"

    on: StrictBool
    message: Message | None = None

    def run(self, game: Transaction) -> None:
        holding = game.find(Holding) or Holding()
        game.put(holding.but(**self.model_dump(include={"on", "message"}, exclude_none=True)))


def require_leave_to_enter_dice(state: State, seat: Seat, command: Command) -> None:
    if command.dice and not (seat.is_gm or state.get(Campaign).players_enter_dice):
        raise Forbidden("dice_not_allowed")
