"""The GM's screen: players are told what the GM's dice did, and not what they showed."""

from app.engine.kernel.events import Event
from app.engine.kernel.transaction import Transaction
from app.engine.model.campaign import Campaign
from app.engine.model.character import Character
from app.engine.model.fight import Fight
from app.engine.rules.visibility.telling import DiceOwner


def _gm_is_acting(game: Transaction) -> bool:
    if game.local(DiceOwner).is_gms:
        return True
    fight = game.find(Fight)
    acting = game.find(Character, fight.turn or "") if fight else None
    if acting:
        return acting.side != "party"
    return fight is not None or game.seat.is_gm


def screen_dice(game: Transaction, event: Event) -> Event:
    if not (event.dice_fields and game.get(Campaign).gm_screen):
        return event
    if not any(getattr(event, name, None) for name in event.dice_fields):
        return event
    is_gms = event.is_thrown_by_gm()
    if is_gms is None:
        is_gms = _gm_is_acting(game)
    return event.but(behind_screen=True) if is_gms else event
