"""B1, B3: a round runs in passes, and in each, everyone with actions left acts once by initiative."""

from collections.abc import Sequence

from app.engine.kernel.transaction import Transaction
from app.engine.kernel.world import State
from app.engine.model.character import Character
from app.engine.model.fight import Fight, is_contested, takes_turns, taking_turns
from app.engine.rules.combat.turns import begin_round, close_turn, give_turn
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.telling import mention, tell
from app.systems.d20.checks import added, skill_check
from app.systems.d20.events import InitiativeRoll, InitiativeRolled
from app.systems.d20.pools import D20Fighter, has_actions
from app.systems.d20.rules import D20Rules


def _place_in_order(state: State, key: str) -> tuple[int, int, int]:
    """On a tie the higher modifier goes first, then whoever joined first."""
    fighter = state.find(D20Fighter, key)
    return (-fighter.initiative, -fighter.modifier, fighter.joined) if fighter else (0, 0, 0)


def roll_initiative(game: Transaction, characters: Sequence[Character]) -> None:
    """Roll in order of joining. The table hears one list, and a hidden fighter's roll is not in it."""
    thrown = {}
    for character in sorted(characters, key=lambda other: game.get(D20Fighter, other.key).joined):
        check = skill_check(game, character, "reflexes", "perception")
        roll = thrown[character.key] = check.roll(game)
        game.put(game.get(D20Fighter, character.key).but(initiative=roll.total, modifier=added(check.terms)))
    fight = game.get(Fight)
    order = sorted(fight.order, key=lambda key: _place_in_order(game, key))
    game.put(fight.but(order=tuple(order)))
    public = []
    for character in (game.get(Character, key) for key in order if key in thrown):
        told = InitiativeRoll(character=mention(game, character), **thrown[character.key].told())
        if is_public(game, character):
            public.append(told)
        else:
            tell(game, InitiativeRolled(character=mention(game, character), rolls=[told], rule="B1"))
    if public:
        game.emit(InitiativeRolled(rolls=public, rule="B1"))
    for key, roll in thrown.items():
        roll.teach(game, key)


def _rest_everyone(game: Transaction) -> None:
    for fighter in game.all(D20Fighter):
        game.put(fighter.rested())


def _new_round(game: Transaction) -> None:
    begin_round(game, _rest_everyone)
    due = game.get(Fight).round == 1 or game.get(D20Rules).initiative == "each_round"
    if due and is_contested(game):
        roll_initiative(game, taking_turns(game))


def _first_able(state: State, keys: Sequence[str]) -> Character | None:
    for key in keys:
        if takes_turns(state, key) and has_actions(state, character := state.get(Character, key)):
            return character
    return None


def pass_turn(game: Transaction) -> None:
    if not close_turn(game):
        return
    fight = game.get(Fight)
    after = fight.order.index(fight.turn) + 1 if fight.turn else 0
    following = _first_able(game, fight.order[after:] + fight.order[:after]) if fight.round else None
    if following is None:
        _new_round(game)
    if following or is_contested(game):
        give_turn(game, following or taking_turns(game)[0])


def finish_pass(game: Transaction) -> None:
    if is_contested(game):
        pass_turn(game)


def spend_pass(game: Transaction, actor: str, actions: int = 1) -> None:
    """B15: moving or using an item takes the pass and one action from each pool."""
    for _ in range(actions):
        game.put(game.get(D20Fighter, actor).spending("main", "off"))
    if game.get(Fight).turn == actor:
        finish_pass(game)
