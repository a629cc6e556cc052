"""C5, C6, A5: making a hero within the system's budgets."""

from typing import NamedTuple

from pydantic import Field

from app.engine.kernel.answering import settle
from app.engine.kernel.command import Command
from app.engine.kernel.refusal import Forbidden, Invalid, Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Name
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key, Keys, Number, Value
from app.engine.kernel.world import State
from app.engine.model.character import Character, Profile, heroes
from app.engine.model.events.characters import CharacterAdded
from app.engine.model.kit import Kit
from app.engine.model.stat import stat_title, stats_of
from app.engine.model.system import Budget, limits_of, sheets_of
from app.engine.model.talent import talents_of
from app.engine.rules.characters.roster import DEFAULT_ICONS, create_character, require_sheet
from app.engine.rules.visibility.telling import mention, tell


class Spending(NamedTuple):
    budget: Budget
    values: dict[str, int]
    # The most that each may be at creation.
    most: dict[str, int]

    @property
    def left(self) -> int:
        return 0 if self.budget.points is None else self.budget.points - sum(self.values.values())


class HeroChoices(Value):
    """The choices that make a hero. A stat that is left out has its default."""

    stats: dict[Key, Number] = Field(default_factory=dict, max_length=100)
    talents: Keys = ()
    kit: Key | None = None

    def spendings(self, state: State) -> list[Spending]:
        found = (self._spending(state, budget) for budget in sheets_of(state).budgets(state))
        return [spending for spending in found if spending.values]

    def _spending(self, state: State, budget: Budget) -> Spending:
        """A default that the GM has given a stat is free, so that adding one leaves every kit affordable."""
        if budget.group == "talent":
            chosen = {name: int(name in self.talents) for name in talents_of(state)}
            return Spending(budget, chosen, dict.fromkeys(chosen, 1))
        stats = [stat for stat in stats_of(state).values() if stat.group == budget.group]
        values, most = {}, {}
        for stat in stats:
            _, highest, default = limits_of(state, stat)
            values[stat.key] = self.stats.get(stat.key, default)
            cap = highest if budget.most_in_one is None else min(highest, budget.most_in_one)
            most[stat.key] = max(cap, default)
        free = sum(limits_of(state, stat).default for stat in stats if stat.default is not None)
        return Spending(
            budget if budget.points is None else budget._replace(points=budget.points + free), values, most
        )

    def chosen_talents(self, state: State) -> tuple[str, ...]:
        """Where the system has no budget for them, they come with the kit."""
        if any(budget.group == "talent" for budget in sheets_of(state).budgets(state)):
            return tuple(dict.fromkeys(self.talents))
        return state.get(Kit, self.kit).as_it_is_now(state).talents if self.kit else ()

    def all_stats(self, state: State) -> dict[str, int]:
        groups = (spending.values for spending in self.spendings(state) if spending.budget.group != "talent")
        return {name: value for values in groups for name, value in values.items()}

    def require_within_budgets(self, state: State) -> None:
        spendings = self.spendings(state)
        for name in self.stats:
            if not any(name in spending.values for spending in spendings):
                raise Invalid("not_chosen_at_creation", field=f"stats.{name}", name=stat_title(state, name))
        for spending in spendings:
            budget = spending.budget
            for name, value in spending.values.items():
                if value > spending.most[name]:
                    raise Refusal(
                        "too_much_in_one",
                        field=f"stats.{name}",
                        stat=stat_title(state, name),
                        most=spending.most[name],
                    )
            if spending.left < 0:
                raise Refusal("over_budget", group=budget.group, over=-spending.left, points=budget.points)

    def make(self, game: Transaction, profile: Profile) -> Character:
        require_sheet(game, self.stats, self.talents)
        if not set(self.talents) <= set(self.chosen_talents(game)):
            raise Refusal("talents_come_with_kits", field="talents")
        kit = game.get(Kit, self.kit).as_it_is_now(game) if self.kit else Kit(name=profile.name)
        points = sum(max(0, spending.left) for spending in self.spendings(game) if spending.budget.kept)
        traits = {
            "talents": self.chosen_talents(game),
            "abilities": kit.abilities,
            "purse": kit.purse,
        }
        return create_character(game, profile, self.stats, kit.equip, kit.pack, points=points, **traits)


def may_create(state: State, seat: Seat) -> bool:
    """A player makes a hero when they have no living one."""
    has_one = any(hero.alive and state.get(Profile, hero.key).owner == seat.key for hero in heroes(state))
    return seat.is_gm or (seat.role == "player" and not has_one)


class CreateHero(Command, HeroChoices):
    """Make a hero within the creation budgets, with a starting `kit`. The GM may give it to a `seat`."""

    # An edit, as taking a seat is: undoing the GM's last move must not cost a late player their hero.
    type = "create_hero"
    players_may = True

    name: Name
    about: Name | None = None
    icon: Key | None = None
    seat: Key | None = None

    def authorise(self, state: State, seat: Seat) -> None:
        super().authorise(state, seat)
        if not seat.is_gm and self.seat not in (None, seat.key):
            raise Forbidden("gm_only")

    def run(self, game: Transaction) -> None:
        if not may_create(game, game.seat):
            raise Refusal("has_a_hero")
        self.require_within_budgets(game)
        owner = self.seat if game.seat.is_gm else game.seat.key
        profile = Profile(
            key=game.new_key(Character, "c"),
            name=self.name,
            about=self.about or "",
            icon=self.icon or (game.get(Kit, self.kit).icon if self.kit else DEFAULT_ICONS["party"]),
            owner=game.get(Seat, owner).key if owner else None,
        )
        hero = self.make(game, profile)
        tell(game, CharacterAdded(character=mention(game, hero)))
        # If the party is on a battle map, the hero joins it there.
        settle(game)
