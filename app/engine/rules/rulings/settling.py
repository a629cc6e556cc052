"""Carrying out an attempt on the GM's terms: its cost, its check, and what follows."""

from app.engine.kernel.decisions import Step
from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.text import Text
from app.engine.kernel.transaction import Transaction
from app.engine.kernel.values import Count, Key, Value
from app.engine.kernel.world import State
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character, player_of
from app.engine.model.events.parts import Cause
from app.engine.model.events.rulings import AttemptSettled, RolledInSecret
from app.engine.model.fight import Fighter
from app.engine.model.ruling import Terms
from app.engine.model.system import rollable, sheets_of, turns_of
from app.engine.rules.characters.checks import AskedCheck, require_rollable
from app.engine.rules.characters.pools import change_pool, require_in_pool
from app.engine.rules.characters.secret_checks import in_secret
from app.engine.rules.effects.applying import Source, apply_effects
from app.engine.rules.visibility.telling import mention, tell


class Deed(Value):
    actor: Key
    target: Key | None
    # What its conditions and log lines are named after, unless its words are a secret.
    name: Text | None


def require_affordable(state: State, actor: Character, terms: Terms) -> None:
    if terms.check:
        require_rollable(state, terms.check)
    if terms.against:
        require_rollable(state, terms.against)
    if terms.pool:
        require_in_pool(state, actor, terms.pool, terms.cost)
    if state.find(Fighter, actor.key):
        turns_of(state).require_time(state, actor.key, terms.time)


def carry_out_attempt(game: Transaction, deed: Deed, terms: Terms) -> None:
    actor = game.get(Character, deed.actor)
    require_affordable(game, actor, terms)
    if terms.pool:
        change_pool(game, actor.key, terms.pool, -terms.cost, Cause(source=deed.name, rule=""))
    game.then(SpendTime(actor=actor.key, time=terms.time))
    rolls_own_dice = game.get(Campaign).players_enter_dice and game.seat.is_gm and player_of(game, actor.key)
    if terms.check and rolls_own_dice and not terms.secret:
        game.ask(
            RollForIt(
                who=actor.key,
                deed=deed,
                terms=terms,
                skill=terms.check,
                harder=terms.harder,
                source=deed.name,
            )
        )
    else:
        _settle(game, deed, terms)


def _roll(game: Transaction, deed: Deed, terms: Terms, check: str) -> AttemptSettled:
    sheets, actor = sheets_of(game), game.get(Character, deed.actor)
    own, target = sheets.check(game, actor, check, "", terms.harder), game.find(Character, deed.target or "")
    if not (terms.against and terms.against in rollable(game) and target and target.is_up):
        return AttemptSettled(character=mention(game, actor), success=own.success, how="checked")
    game.put_players_dice_aside()
    theirs = sheets.check(game, target, terms.against, "")
    return AttemptSettled(character=mention(game, actor), success=own > theirs, how="opposed")


def _roll_in_secret(game: Transaction, deed: Deed, terms: Terms, check: str) -> bool:
    tell(game, RolledInSecret(character=mention(game, game.get(Character, deed.actor))))
    with in_secret(game) as draft:
        settled = _roll(draft, deed, terms, check)
    game.emit(settled, GM_ONLY)
    return settled.success


def _settle(game: Transaction, deed: Deed, terms: Terms) -> None:
    actor = game.get(Character, deed.actor)
    if terms.check and terms.secret:
        success = _roll_in_secret(game, deed, terms, terms.check)
    else:
        allowed = AttemptSettled(character=mention(game, actor), success=True, how="allowed")
        tell(game, settled := _roll(game, deed, terms, terms.check) if terms.check else allowed)
        success = settled.success
    bearer = deed.target or actor.key
    effects = terms.effects if success else terms.failure_effects
    apply_effects(game, bearer, effects, Source(deed.name, None, actor.key, bearer))


class RollForIt(AskedCheck):
    """Where players throw real dice, the GM's ruling waits for theirs."""

    stored_as = "ruling_check"

    deed: Deed
    terms: Terms

    def answered(self, game: Transaction, option: str) -> None:
        _settle(game, self.deed, self.terms)


class SpendTime(Step):
    """Last, since it may pass the turn on."""

    stored_as = "ruling_time"

    actor: Key
    time: Count

    def run(self, game: Transaction) -> None:
        if game.find(Fighter, self.actor):
            turns_of(game).spend_time(game, self.actor, self.time)
