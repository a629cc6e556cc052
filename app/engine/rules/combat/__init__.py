"""What fights share in every system: the sides, moving, and how a fight starts and ends."""

from app.engine.kernel.registry import Feature
from app.engine.model.events.combat import EVENTS
from app.engine.model.fight import Fight, Fighter
from app.engine.rules.combat.ending import EndFight, RemoveFighter, catch_up_with_the_editor, settle_fight
from app.engine.rules.combat.lineup import AddFighter, PlaceFighter, StartFight
from app.engine.rules.combat.movement import Move
from app.engine.rules.combat.playing_on import PlayFoes, play_on
from app.engine.rules.combat.sides import SetSide
from app.engine.rules.combat.turns import EndTurn, PlayTurn
from app.engine.rules.combat.wholeness import FIGHT_IS_WHOLE

FEATURE = Feature(
    "combat",
    checks=(FIGHT_IS_WHOLE,),
    events=EVENTS,
    entities=(Fight, Fighter),
    commands=(
        EndFight,
        RemoveFighter,
        StartFight,
        AddFighter,
        PlaceFighter,
        Move,
        EndTurn,
        PlayTurn,
        PlayFoes,
        SetSide,
    ),
    after_action=(settle_fight, play_on),
    after_merge=(catch_up_with_the_editor,),
)
