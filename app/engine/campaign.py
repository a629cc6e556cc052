"""The campaign's own settings, and its own copy of every number in the rules."""

from pydantic import StrictBool, StrictInt, StrictStr, ValidationError

from app.engine.characters.character import everyone
from app.engine.characters.health import follow_correction
from app.engine.command import Action, Command
from app.engine.game import Game
from app.engine.refusal import Invalid
from app.engine.values import Key, Name, Text, Title
from app.engine.world import Entity, State


class Campaign(Entity):
    entity = "campaign"
    name: Title
    story: Text = ""
    players_enter_dice: bool = False
    closed_to_new_seats: bool = False


class RuleSet(Entity):
    """Numbers and switches. Field names are unique across a campaign's sets: `set_rule` goes by them."""


def rule_sets(state: State) -> list[RuleSet]:
    found = (state.lookup(kind, "") for kind in ("travel_rules", "system_rules"))
    return [rules for rules in found if isinstance(rules, RuleSet)]


class SetRule(Action):
    """Change one number or switch for this campaign. The past stays as it was played."""

    type = "set_rule"
    works_in_pause = True

    name: Key
    value: StrictBool | StrictInt | StrictStr | tuple[StrictInt, ...]

    def run(self, game: Game) -> None:
        holders = [rules for rules in rule_sets(game) if self.name in type(rules).model_fields]
        if not holders or self.name == "key":
            raise Invalid("no_rule", field="name", name=self.name)
        try:
            game.put(holders[0].revised(**{self.name: self.value}))
        except ValidationError:
            raise Invalid("bad_rule_value", field="value", name=self.name) from None
        game.emit("rule_set", name=self.name, before=getattr(holders[0], self.name), value=self.value)
        # The rule may have lowered someone's maximum.
        for character in everyone(game):
            follow_correction(game, character.key)


class EditCampaign(Command):
    """Rename the campaign, let players enter real dice, or close the table to new seats."""

    type = "edit_campaign"

    name: Name | None = None
    players_enter_dice: StrictBool | None = None
    closed_to_new_seats: StrictBool | None = None

    def run(self, game: Game) -> None:
        changes = self.model_dump(
            include={"name", "players_enter_dice", "closed_to_new_seats"}, exclude_none=True
        )
        game.put(game.get(Campaign).but(**changes))
