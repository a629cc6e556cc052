"""What follows by itself from a change to the game."""

from app.engine.decisions import drop_moot_decisions
from app.engine.fights.ending import settle_fight, withdraw
from app.engine.fights.fight import Exploration
from app.engine.fights.posts import follow_posts
from app.engine.game import Game


def settle(game: Game) -> None:
    """A death can end a turn or the fight and make a question pointless, and each of those can lead on."""
    while True:
        before = game.changes()
        drop_moot_decisions(game)
        game.run_steps()
        settle_fight(game)
        game.run_steps()
        if game.changes() == before:
            return


def catch_up_with_the_editor(game: Game) -> None:
    """After an edit of the explored map, or an undo that goes back to before one."""
    if game.find(Exploration) and follow_posts(game, withdraw):
        settle(game)
