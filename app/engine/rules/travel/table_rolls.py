"""T18: rolling on a table, the GM's say on the row, and the row played out to its end."""

from typing import Literal

from typing_extensions import TypedDict

from app.engine.kernel.answering import Answer, OnDecision
from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision, Question, Step
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Refusal
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key, Value
from app.engine.kernel.world import State
from app.engine.model.character import able_travellers, require_able_travellers
from app.engine.model.encounter_table import CheckTally, Row, RowCheck, Table
from app.engine.model.events.travel import EncounterDismissed, PartyChecked, TableRoll
from app.engine.model.fight import require_peace
from app.engine.model.system import rollable
from app.engine.model.world_map import EncounterKind
from app.engine.rules.characters.checks import AfterRoll, ask_checks
from app.engine.rules.characters.scope import Scope
from app.engine.rules.effects.applying import apply_effects
from app.engine.rules.travel.row_details import RowView, row_view
from app.engine.rules.travel.rows import (
    Muster,
    Telling,
    apply_outcome_effects,
    best_at,
    play_outcome,
    read_out,
)

TableFault = Literal["no_table", "gap", "overlap", "loop"]


class Chain(Value):
    """One encounter, as far as its links have led."""

    # A `fixed` one was not rolled for: a place or the GM named its table.
    encounter: EncounterKind | Literal["fixed"]
    tables: tuple[Key, ...] = ()
    muster: Muster = Muster()


def roll_on(game: Transaction, table: Table, rule: str) -> int:
    rolled = Scope(game).roll(game, table.die)
    game.emit(TableRoll(table=table.name, **rolled.told(), rule=rule), GM_ONLY)
    return rolled.total


def draw_row(game: Transaction, chain: Chain, table_key: str | None) -> None:
    """Roll on the table in private. Whatever is wrong with the table, the GM is asked, and told what."""
    table = game.find(Table, table_key) if table_key else None
    if table is None:
        game.ask(Encounter(chain=chain, table=table_key, trouble="no_table"))
        return
    total = roll_on(game, table, "T18")
    rows = table.rows_for(total)
    trouble: TableFault | None = "gap" if not rows else "overlap" if len(rows) > 1 else None
    row = rows[0] if rows else None
    game.ask(Encounter(chain=chain, table=table.key, total=total, row=row, trouble=trouble))


class RowChoice(TypedDict):
    low: int
    high: int
    text: Text
    rolled: bool
    chosen: bool


class EncounterDetails(TypedDict):
    encounter: str
    table: Text | None
    total: int | None
    trouble: TableFault | None
    linked: bool
    row: RowView | None
    rows: list[RowChoice]


class Encounter(Question):
    """The row is copied in, so that editing the table meanwhile does not change what the GM was shown."""

    stored_as = "encounter"
    kind = "encounter"
    options = ("accept", "reroll", "dismiss")

    chain: Chain
    table: Key | None
    total: int | None = None
    row: Row | None = None
    trouble: TableFault | None = None

    def stands(self, state: State) -> bool:
        return bool(able_travellers(state))

    def details(self, state: State, seat: Seat) -> EncounterDetails:
        table = state.find(Table, self.table) if self.table else None
        rows: list[RowChoice] = [
            {
                "low": row.low,
                "high": row.high,
                "text": row.text,
                "rolled": self.total is not None and row.low <= self.total <= row.high,
                "chosen": row == self.row,
            }
            for row in (table.rows if table else ())
        ]
        return {
            "encounter": self.chain.encounter,
            "table": table.name if table else None,
            "total": self.total,
            "trouble": self.trouble,
            "linked": bool(self.chain.tables),
            "row": row_view(state, self.row) if self.row else None,
            "rows": rows,
        }

    def answered(self, game: Transaction, option: str) -> None:
        if option == "reroll":
            draw_row(game, self.chain, self.table)
        elif option == "accept" and self.row and self.table:
            play_row(game, self.row, self.chain.but(tables=(*self.chain.tables, self.table)))
        else:
            # A row that linked here has been told already, and its foes still come.
            if not self.chain.tables:
                game.emit(EncounterDismissed())
            self.chain.muster.attack(game)


def play_row(game: Transaction, row: Row, chain: Chain, tell: Telling = read_out) -> None:
    muster = chain.muster.joined_by(play_outcome(game, row, tell))
    onward = Onward(chain=chain.but(muster=muster), table=row.table)
    # Queued before the effects, because one of them may pause the game.
    game.then(CallCheck(check=row.check, story=row.text, onward=onward) if row.check else onward)
    apply_outcome_effects(game, row)


class Onward(Step):
    """Follow the link if there is one, and fight once there is none."""

    stored_as = "row_onward"

    chain: Chain
    table: Key | None

    def run(self, game: Transaction) -> None:
        if not able_travellers(game):
            return
        if self.table is None:
            self.chain.muster.attack(game)
        elif self.table in self.chain.tables:
            game.ask(Encounter(chain=self.chain, table=self.table, trouble="loop"))
        else:
            draw_row(game, self.chain, self.table)


class CallCheck(Step):
    """Ask the best hero, or everyone, for a row's check."""

    stored_as = "row_check"

    check: RowCheck
    # Shown with the question, since a phone has the log put away.
    story: Text
    onward: Onward

    def run(self, game: Transaction) -> None:
        check = self.check
        if not able_travellers(game) or check.skill not in rollable(game):
            game.then(self.onward)
            return
        asked = able_travellers(game) if check.who == "everyone" else [best_at(game, check.skill)]
        game.put(CheckTally())
        game.then(SettleCheck(check=check, onward=self.onward))
        keys = [hero.key for hero in asked]
        ask_checks(
            game,
            keys,
            check.skill,
            check.harder,
            self.story or None,
            [TallyRoll(passed=True)],
            [TallyRoll(passed=False)],
        )


class TallyRoll(AfterRoll):
    """Note one hero's result in a row's check."""

    stored_as = "row_mark"

    passed: bool

    def run(self, game: Transaction) -> None:
        tally = game.get(CheckTally)
        if self.passed:
            game.put(tally.but(passed=(*tally.passed, self.character)))
        else:
            game.put(tally.but(failed=(*tally.failed, self.character)))


class SettleCheck(Step):
    """Once all have rolled a row's check, play its success or its failure."""

    stored_as = "row_judge"

    check: RowCheck
    onward: Onward

    def run(self, game: Transaction) -> None:
        tally, check, chain = game.get(CheckTally), self.check, self.onward.chain
        game.remove(CheckTally)
        if not able_travellers(game):
            return
        success = bool(tally.passed) and len(tally.passed) >= len(tally.failed)
        outcome = check.success if success else check.failure
        if check.who == "everyone":
            passed, rolled = len(tally.passed), len(tally.passed) + len(tally.failed)
            game.emit(PartyChecked(success=success, passed=passed, rolled=rolled, rule="T18"))
        chain = chain.but(muster=chain.muster.joined_by(play_outcome(game, outcome)))
        game.then(Onward(chain=chain, table=outcome.table or self.onward.table))
        for keys, effects in ((tally.passed, check.success.effects), (tally.failed, check.failure.effects)):
            for key in keys:
                apply_effects(game, key, effects)


class StartEncounter(Action):
    """Roll on a table now, as if the party had met something."""

    type = "start_encounter"
    scope = "party"

    table: Key

    def run(self, game: Transaction) -> None:
        require_peace(game)
        require_able_travellers(game)
        draw_row(game, Chain(encounter="fixed"), game.get(Table, self.table).key)


class PickRow(OnDecision):
    """Put another row of the table, counted from 0, into a pending `encounter` decision."""

    type = "pick_row"

    row: Count

    def run(self, game: Transaction) -> None:
        decision = game.get(Decision, self.decision)
        question = decision.question
        table = game.find(Table, question.table or "") if isinstance(question, Encounter) else None
        if table is None or self.row >= len(table.rows):
            raise Refusal("no_row", field="row")
        game.put(decision.but(question=question.but(row=table.rows[self.row], trouble=None)))


class TalkFirst(OnDecision):
    """Accept a pending `encounter` decision, but have its foes come as neutrals, until `end_parley`."""

    type = "talk_first"

    def run(self, game: Transaction) -> None:
        decision = game.get(Decision, self.decision)
        if not (isinstance(asked := decision.question, Encounter) and asked.row):
            raise Refusal("no_row", field="decision")
        chain = asked.chain.but(muster=asked.chain.muster.but(talks_first=True))
        game.put(decision.but(question=asked.but(chain=chain)))
        Answer(decision=decision.key, option="accept").run(game)
