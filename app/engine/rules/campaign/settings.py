"""Changing the campaign's settings and the numbers in its rules."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt, StrictStr, ValidationError

from app.engine.kernel.command import Action, Command
from app.engine.kernel.refusal import Forbidden, Invalid, refusal_in
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.validating import few_errors
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.campaign import Band, Campaign, Holding, Message, rule_set_of
from app.engine.model.character import everyone
from app.engine.model.events.campaign import RuleChanged, RuleValue
from app.engine.model.stat import Stat
from app.engine.rules.characters.health import follow_correction
from app.engine.rules.characters.vocabulary import with_keys

Percents = Annotated[dict[StrictStr, StrictInt], Field(max_length=100)]


def put_rule(game: Transaction, name: str, value: object) -> RuleValue:
    """Returns the value as it is stored."""
    rules = rule_set_of(game, name)
    if rules is None:
        raise Invalid("no_rule", field="name", name=name)
    try:
        rules = rules.revised(**{name: value})
        if name in rules.formula_words and (formula := getattr(rules, name)):
            rules = rules.but(**{name: with_keys(game, formula, rules.formula_words[name])})
        if name in rules.names_stats and value and not game.find(Stat, str(value)):
            raise Invalid("no_stat", name=str(value))
    except ValidationError as invalid:
        cause = refusal_in(few_errors(invalid)[0]) or Invalid("bad_rule_value", name=name)
        raise Invalid(cause.code, field="value", **cause.values) from None
    except Invalid as mistake:
        mistake.field = "value"
        raise
    stored: RuleValue = getattr(game.put(rules), name)
    return stored


class SetRule(Action):
    """Change one number, switch or formula for this campaign. The past stays as it was played."""

    type = "set_rule"
    works_in_pause = True

    name: Key
    value: StrictBool | StrictInt | StrictStr | tuple[StrictInt, ...] | tuple[Band, ...] | Percents | None

    def run(self, game: Transaction) -> None:
        before = getattr(rule_set_of(game, self.name), self.name, None)
        value = put_rule(game, self.name, self.value)
        game.emit(RuleChanged(name=self.name, before=before, value=value))
        # The rule may have lowered someone's maximum.
        for character in everyone(game):
            follow_correction(game, character.key)

    def screen(self, game: Transaction) -> str:
        return "rules"


class EditCampaign(Command):
    """Rename the campaign, or change the table's settings. Those that are left out stay."""

    type = "edit_campaign"

    name: Name | None = None
    players_enter_dice: StrictBool | None = None
    closed_to_new_seats: StrictBool | None = None
    players_draw: StrictBool | None = None
    quick_fights: StrictBool | None = None
    gm_screen: StrictBool | None = None

    def run(self, game: Transaction) -> None:
        changes = self.model_dump(include=set(Campaign.model_fields), exclude_none=True)
        game.put(game.get(Campaign).but(**changes))


class SetHolding(Command):
    """Show spectators the holding screen, or the game again. A message that is left out stays as it was."""

    type = "set_holding"

    on: StrictBool
    message: Message | None = None

    def run(self, game: Transaction) -> None:
        holding = game.find(Holding) or Holding()
        game.put(holding.but(**self.model_dump(include={"on", "message"}, exclude_none=True)))


def require_may_enter_dice(state: State, seat: Seat, command: Command) -> None:
    if command.dice and not (seat.is_gm or state.get(Campaign).players_enter_dice):
        raise Forbidden("dice_not_allowed")
