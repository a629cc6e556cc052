"""Changing sides, which is also how a foe surrenders or is kept."""

from app.engine.kernel.events import GM_ONLY
from app.engine.kernel.transaction import Transaction
from app.engine.model.character import Character, Side
from app.engine.model.events.characters import Kept, SideChanged
from app.engine.rules.characters.acting import OnTokens
from app.engine.rules.characters.roster import leave_post
from app.engine.rules.visibility.characters import is_public
from app.engine.rules.visibility.telling import mention, tell


def change_side(game: Transaction, character: Character, side: Side) -> None:
    """One from the bestiary is somebody from now on, and outlasts its scene."""
    was_public = is_public(game, character)
    changed = character.but(side=side, met=character.met or was_public, possessed=False, taken_over=False)
    if character.monster:
        leave_post(game, character)
        changed = changed.but(kept=True, post=None, companion=side == "party")
    game.put(changed.but(absent=False) if side != "party" else changed)
    if side != character.side:
        event = SideChanged(character=mention(game, changed), before=character.side)
        if was_public:
            game.emit(event)
        else:
            tell(game, event)
    elif not character.kept and character.monster:
        game.emit(Kept(character=mention(game, changed)), GM_ONLY)


class SetSide(OnTokens):
    """Put a `character` or several `characters` on a `side`. A foe who surrenders becomes `neutral`."""

    type = "set_side"

    side: Side

    def act(self, game: Transaction, character: Character) -> None:
        change_side(game, character, self.side)
