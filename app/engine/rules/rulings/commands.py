"""A player's own idea, the GM's ruling on it, and using a ruling that was kept."""

from functools import partial
from typing import Annotated

from pydantic import StringConstraints
from typing_extensions import TypedDict

from app.engine.kernel.answering import close_decision, pending
from app.engine.kernel.command import Action
from app.engine.kernel.decisions import Decision, Question
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.refusal import Invalid, Refusal, why_not
from app.engine.kernel.seats import Seat
from app.engine.kernel.text import LONGEST_NAME, Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Key
from app.engine.kernel.world import State
from app.engine.model.character import Character, require_able
from app.engine.model.events.rulings import Attempted, AttemptRefused, RulingMade
from app.engine.model.fight import Fight, Fighter, has_turn, piece_of, require_turn
from app.engine.model.ruling import Ruling, Terms
from app.engine.model.stat import in_group
from app.engine.model.system import rollable, turns_of
from app.engine.rules.characters.acting import PlayersAction, able
from app.engine.rules.characters.naming import resolved
from app.engine.rules.effects.applying import effect_kinds
from app.engine.rules.rulings.settling import Deed, carry_out_attempt
from app.engine.rules.visibility.characters import is_around, is_public, public_character
from app.engine.rules.visibility.line_of_fire import gap_between, require_line_of_fire
from app.engine.rules.visibility.telling import DiceOwner, mention, tell

Idea = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500)]


def _attempted(state: State, actor: Character, target: Character | None, text: Text) -> Attempted:
    return Attempted(character=mention(state, actor), target=target and mention(state, target), text=text)


class RulingDetails(TypedDict):
    actor: str
    target: str | None
    text: str
    steps: int | None
    # What the card offers: the cost to start from, if there is a fight to pay it in, and the choices.
    time: int | None
    stats: list[str]
    pools: list[str]
    effects: list[str]


class AskedRuling(Question):
    stored_as = "ruling"
    kind = "ruling"
    options = ("allow", "refuse")

    actor: Key
    target: Key | None
    text: str
    # The GM's own words wait for the ruling, which may make them a secret.
    is_unasked: bool = False

    def stands(self, state: State) -> bool:
        actor = state.find(Character, self.actor)
        return bool(actor and actor.is_up and state.find(Character, self.target or self.actor))

    def _time(self, state: State) -> int | None:
        turns = turns_of(state)
        if state.find(Fighter, self.actor) is None:
            return None
        # Or all that is left, so that an idea is not free for coming last in the turn.
        costs = range(turns.usual_time(state), 0, -1) if has_turn(state, self.actor) else ()
        return next(
            (it for it in costs if not why_not(partial(turns.require_time, state, self.actor, it))), 0
        )

    def details(self, state: State, seat: Seat) -> RulingDetails:
        steps = gap_between(state, state.get(Character, self.actor), state.find(Character, self.target or ""))
        idle = () if steps is not None else ("push", "pull")
        return {
            "actor": self.actor,
            "target": self.target,
            "text": self.text,
            "steps": steps,
            "time": self._time(state),
            "stats": rollable(state),
            "pools": list(in_group(state, "pool")),
            "effects": [kind for kind in effect_kinds(state) if kind not in idle],
        }

    def answered(self, game: Transaction, option: str) -> None:
        if option == "allow":
            self._carry_out(game, Terms())
            return
        refused = AttemptRefused(character=mention(game, game.get(Character, self.actor)))
        if self.is_unasked:
            game.emit(refused, GM_ONLY)
        else:
            tell(game, refused)

    @property
    def _name(self) -> str:
        return self.text[:LONGEST_NAME].strip()

    def _carry_out(self, game: Transaction, terms: Terms) -> None:
        actor, target = game.get(Character, self.actor), game.find(Character, self.target or "")
        is_secret = self.is_unasked and terms.secret
        if is_secret:
            game.emit(_attempted(game, actor, target, self.text), GM_ONLY)
        elif self.is_unasked:
            tell(game, _attempted(game, actor, target, self.text))
        is_told = not is_secret and all(is_public(game, it) for it in (actor, target) if it)
        game.local(DiceOwner).is_gms = True
        carry_out_attempt(
            game, Deed(actor=self.actor, target=self.target, name=self._name if is_told else None), terms
        )

    def rule(self, game: Transaction, terms: Terms) -> None:
        actor, target = game.get(Character, self.actor), game.find(Character, self.target or "")
        if terms.against and not (terms.check and target):
            raise Invalid("opposed_needs_two", field="against")
        # One that was cheap only for want of time to pay with must not be kept as cheap.
        time = turns_of(game).usual_time(game) if terms.time == (self._time(game) or 0) else terms.time
        self._carry_out(game, terms)
        ruling = Ruling(
            **dict(terms.but(time=time)),
            key=game.new_key(Ruling, "ruling"),
            name=self._name,
            target="self" if target is None else "ally" if target.side == actor.side else "foe",
            range=gap_between(game.base, actor, target) or 0,
        )
        game.emit(RulingMade(ruling=ruling), GM_ONLY)


class _Aimed(PlayersAction):
    actor: Key
    target: Key | None = None

    def sides(self, game: Transaction) -> tuple[Character, Character | None]:
        actor = able(game, self.actor)
        target = public_character(game, game.seat, self.target) if self.target else None
        return actor, None if target is actor else target


class Attempt(_Aimed):
    """Try what the rules have no button for, on any `target`. The GM gets a decision of kind `ruling`."""

    type = "attempt"
    works_in_pause = True

    text: Idea

    def run(self, game: Transaction) -> None:
        asked = (decision.question for decision in pending(game))
        if any(isinstance(it, AskedRuling) and it.actor == self.actor for it in asked):
            raise Refusal("attempt_is_waiting")
        (actor, target), is_gms = self.sides(game), game.seat.is_gm
        if not is_gms:
            tell(game, _attempted(game, actor, target, self.text))
        game.ask(
            AskedRuling(actor=actor.key, target=target and target.key, text=self.text, is_unasked=is_gms)
        )


class RuleOn(Action, Terms):
    """Answer a `ruling` decision with a `check`, a cost, and the `effects` of success and of failure."""

    type = "rule_on"
    works_in_pause = True

    decision: Key

    def run(self, game: Transaction) -> None:
        decision = game.get(Decision, self.decision)
        if not isinstance(decision.question, AskedRuling):
            raise Refusal("no_decision", field="decision", key=self.decision)
        terms = resolved(game, Terms(**{name: getattr(self, name) for name in Terms.model_fields}))
        close_decision(game, decision)
        decision.question.rule(game, terms)


def may_aim_at(state: State, actor: Character, ruling: Ruling, target: Character) -> bool:
    """However far away it stands."""
    if piece_of(state, actor.key) and not piece_of(state, target.key):
        return False
    is_there = target.alive and target.key != actor.key and is_around(state, target)
    return is_there and (target.side == actor.side) == (ruling.target == "ally")


class UseRuling(_Aimed):
    """Use a `ruling` that the GM has kept, on the `target` that it needs."""

    type = "use_ruling"
    scope = "fight"

    ruling: Key

    def run(self, game: Transaction) -> None:
        ruling = game.get(Ruling, self.ruling)
        actor, target = self.sides(game)
        tell(game, _attempted(game, actor, target, ruling.name))
        require_able(actor, "acting")
        if game.find(Fight):
            require_turn(game, actor.key)
        if (target is None) != (ruling.target == "self"):
            raise Invalid("ability_needs_target" if target is None else "takes_no_target", field="target")
        if target and not may_aim_at(game, actor, ruling, target):
            raise Refusal("needs_an_ally" if ruling.target == "ally" else "needs_a_foe", field="target")
        if target and (steps := gap_between(game, actor, target)) is not None:
            if steps > ruling.range:
                raise Refusal("out_of_range", steps=steps, range=ruling.range)
            require_line_of_fire(game, actor, target)
        carry_out_attempt(game, Deed(actor=actor.key, target=target and target.key, name=ruling.name), ruling)
