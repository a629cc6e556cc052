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
from app.engine.model.system import Budget, sheets_of
from app.engine.rules.characters.roster import DEFAULT_ICONS, create_character
from app.engine.rules.visibility.telling import mention, tell


class Spending(NamedTuple):
    budget: Budget
    values: dict[str, int]

    @property
    def left(self) -> int:
        return self.budget.points - sum(self.values.values())


class Build(Value):
    """The choices that make a hero. A stat that is left out has its default."""

    stats: dict[Key, Number] = Field(default_factory=dict, max_length=100)
    talents: Keys = ()
    kit: Key | None = None

    def spendings(self, state: State) -> list[Spending]:
        sheets, blank = sheets_of(state), Character(created=0, hp=0)

        def values(group: str) -> dict[str, int]:
            if group == "talent":
                return {name: int(name in self.talents) for name in sheets.talents(state)}
            names = [name for name, known in sheets.stats(state).items() if known.group == group]
            return {name: self.stats.get(name, sheets.stat(state, blank, name)) for name in names}

        return [Spending(budget, values(budget.group)) for budget in sheets.budgets(state)]

    def all_stats(self, state: State) -> dict[str, int]:
        groups = (spending.values for spending in self.spendings(state) if spending.budget.group != "talent")
        return {name: value for values in groups for name, value in values.items()}

    def require_within_budgets(self, state: State) -> None:
        spendings = self.spendings(state)
        for name in self.stats:
            if not any(name in spending.values for spending in spendings):
                raise Invalid("not_chosen_at_creation", field=f"stats.{name}", name=name)
        for spending in spendings:
            budget = spending.budget
            for name, value in spending.values.items():
                if value > budget.most_in_one:
                    raise Refusal(
                        "too_much_in_one", field=f"stats.{name}", stat=name, most=budget.most_in_one
                    )
            if spending.left < 0:
                raise Refusal("over_budget", group=budget.group, over=-spending.left, points=budget.points)

    def make(self, game: Transaction, profile: Profile) -> Character:
        kit = game.get(Kit, self.kit).as_it_is_now(game) if self.kit else Kit(name=profile.name)
        points = sum(max(0, spending.left) for spending in self.spendings(game) if spending.budget.kept)
        traits = {
            "talents": tuple(dict.fromkeys(self.talents)),
            "abilities": kit.abilities,
            "purse": kit.purse,
        }
        return create_character(game, profile, self.stats, kit.equip, kit.pack, points=points, **traits)


def may_create(state: State, seat: Seat) -> bool:
    """A player makes a hero when they have no living one."""
    has_one = any(hero.alive and state.get(Profile, hero.key).owner == seat.key for hero in heroes(state))
    return seat.is_gm or (seat.role == "player" and not has_one)


class CreateHero(Command, Build):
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
