"""How a fight would go: the real engine plays it through, on a draft that is thrown away."""

import hashlib
import math
from collections.abc import Iterator
from random import Random
from typing import Annotated

from pydantic import Field
from pydantic_core import to_json

from app.engine.kernel.answering import Answer, pending
from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision
from app.engine.kernel.dice_source import Dice
from app.engine.kernel.history import BOOKKEEPING
from app.engine.kernel.reducer import carry_out
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.registry import Hook
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key, Value
from app.engine.kernel.world import State, World
from app.engine.model.character import Character, able_travellers, require_able_travellers, travellers
from app.engine.model.encounter_table import Outcome, Row
from app.engine.model.fight import Fight, Fighter, footprint_of
from app.engine.rules.combat.ending import end_fight
from app.engine.rules.combat.lineup import USUAL_DISTANCE, StartFight, start_fight
from app.engine.rules.combat.turns import PlayTurn
from app.engine.rules.exploration.doors import unbar
from app.engine.rules.exploration.placing import cells_around_the_party, on_the_field
from app.engine.rules.exploration.visits import OpenBattleMap
from app.engine.rules.travel.rows import apply_outcome_effects, play_outcome
from app.engine.rules.visibility.fixtures import locked_doors
from app.engine.rules.visibility.sight import doors_by_key, layout_of, lights_of

# Two sides that cannot hurt each other would go on for ever.
MOST_ROUNDS = 40
MOST_ACTIONS = 3000
BANDS = 10
# The kinds of entity that change at the table and bear on no fight.
BESIDE_THE_FIGHT = (*BOOKKEEPING, "note", "seat", "former_seat", "route_suggestion", "holding", "drawing")
# The normal quantile for 95%.
Z = 1.96


class Tally(Value):
    """Sums over the fights played so far, so that two tallies add up."""

    # A digest of all that they were played from. Fights from another basis are another forecast's.
    basis: Annotated[str, Field(max_length=64)] = ""
    fights: Count = 0
    won: Count = 0
    won_without_a_death: Count = 0
    with_a_death: Count = 0
    unfinished: Count = 0
    rounds: Count = 0
    health_lost: Count = 0
    # Fights by the tenth of the party's health that they cost.
    bands: Annotated[tuple[Count, ...], Field(min_length=BANDS, max_length=BANDS)] = (0,) * BANDS

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: count + getattr(other, name) for name, count in self if name not in ("basis", "bands")}
        return Tally(
            **sums, basis=self.basis, bands=tuple(map(sum, zip(self.bands, other.bands, strict=True)))
        )

    def margin(self, count: int) -> float:
        """How far the truth may lie from `count / fights`, by Wilson's interval, which holds near 0 and 1."""
        n, share = self.fights, min(1, count / self.fights)
        scale = 1 + Z**2 / n
        centre = (share + Z**2 / (2 * n)) / scale
        return abs(centre - share) + Z * math.sqrt(share * (1 - share) / n + (Z / (2 * n)) ** 2) / scale


def fights_in(row: Row) -> Iterator[Outcome]:
    """The row's own fight, and those that its check may lead to, the worse case first."""
    outcomes = (row, row.check.failure, row.check.success) if row.check else (row,)
    return (outcome for outcome in outcomes if outcome.foes)


class Garrison(Value):
    """All the monsters posted on a prepared map, as if it had never been visited.

    Those who can get at the party come at once. The rest come when the party breaks in on them.
    """

    battle_map: Key

    def run(self, game: Transaction) -> None:
        OpenBattleMap(battle_map=self.battle_map, anew=True).run(game)
        if not (foes := _posted(game)):
            raise Refusal("no_monsters_posted")
        reached = cells_around_the_party(game, frozenset(layout_of(game).doors) - locked_doors(game))
        if loose := [foe for foe in foes if footprint_of(game, foe).corner in reached]:
            start_fight(game, loose, USUAL_DISTANCE)

    def break_in(self, game: Transaction) -> None:
        if game.find(Fight) or not (able_travellers(game) and (foes := _posted(game))):
            return
        for door in doors_by_key(game).values():
            unbar(game, door)
        start_fight(game, foes, USUAL_DISTANCE)


def _posted(state: State) -> list[Character]:
    return [character for character, _ in on_the_field(state) if character.side == "foes" and character.is_up]


class Ongoing(Value):
    """The fight that is on, from where it stands."""


# The ways in which a fight begins.
Opening = Outcome | StartFight | Garrison | Ongoing


def basis_of(world: World, asked: Value) -> str:
    played = [entity for entity in world.entities() if entity.entity not in BESIDE_THE_FIGHT]
    return hashlib.sha256(to_json([asked, played])).hexdigest()[:16]


def set_stage(state: State, random: Random) -> Transaction:
    """A draft in which no question waits, no fight is on, and each hero's light is lit."""
    game = Transaction(state, Dice(random))
    # The field is drawn from the seq, and should differ from one fight to the next as it does in play.
    game.seq += random.randrange(1_000_000)
    for decision in pending(game):
        game.remove(Decision, decision.key)
    if game.find(Fight):
        end_fight(game, "talk")
    # Those who were summoned have gone with the fight.
    require_able_travellers(game)
    for hero in able_travellers(game):
        if lights := lights_of(game, hero):
            game.put(hero.but(lit=lights[0].key))
    return game


def open_fight(game: Transaction, opening: Opening) -> None:
    if isinstance(opening, Outcome):
        muster = play_outcome(game, opening)
        apply_outcome_effects(game, opening)
        muster.attack(game)
    elif not isinstance(opening, Ongoing):
        opening.run(game)
    game.run_steps()


def play_out(game: Transaction, before_action: Hook | None = None) -> int:
    """Until nothing is asked and nobody fights, or it has gone on too long. Returns the rounds fought.

    Every question gets its first option, and everyone plays as a monster would: nobody flees or drinks.
    """
    rounds = 0
    for _ in range(MOST_ACTIONS):
        fight = game.find(Fight)
        is_over = fight.round > MOST_ROUNDS if fight else not pending(game)
        if is_over:
            break
        rounds = fight.round if fight else rounds
        if before_action:
            before_action(game)
        carry_out(game, _next_action(game))
        game.events.clear()
        game.dice.rolls.clear()
    return rounds


def rehearse(state: State, opening: Opening, random: Random, before_action: Hook | None = None) -> Tally:
    """Play one fight for the party as it stands, on a draft."""
    game = Transaction(state, Dice(random)) if isinstance(opening, Ongoing) else set_stage(state, random)
    party = [hero for hero in travellers(game) if not hero.is_passing]
    # One who has fled wins nothing by living.
    party = [hero for hero in party if game.find(Fighter, hero.key)] if game.find(Fight) else party
    open_fight(game, opening)
    rounds = play_out(game, before_action)
    if isinstance(opening, Garrison):
        opening.break_in(game)
        game.run_steps()
        rounds += 0 if rounds >= MOST_ROUNDS else play_out(game, before_action)
    after = [game.get(Character, hero.key) for hero in party]
    health, unfinished = sum(hero.hp for hero in party), game.find(Fight) is not None
    lost = max(0, health - sum(hero.hp for hero in after))
    won, death = not unfinished and any(hero.is_up for hero in after), not all(hero.alive for hero in after)
    band = min(BANDS - 1, BANDS * lost // max(1, health))
    return Tally(
        fights=1,
        won=int(won),
        won_without_a_death=int(won and not death),
        with_a_death=int(death),
        unfinished=int(unfinished),
        rounds=rounds,
        health_lost=lost,
        bands=tuple(int(place == band) for place in range(BANDS)),
    )


def _next_action(game: Transaction) -> Action:
    if decisions := pending(game):
        return Answer(decision=decisions[0].key, option=decisions[0].question.options[0])
    return PlayTurn(actor=game.get(Fight).turn or "")
