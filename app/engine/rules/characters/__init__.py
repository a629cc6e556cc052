"""Heroes, companions and foes."""

from app.engine.kernel.registry import Feature
from app.engine.model.campaign import HealthRules
from app.engine.model.character import Character, Profile
from app.engine.model.events.characters import EVENTS
from app.engine.model.kit import Kit
from app.engine.model.monster import Monster
from app.engine.model.stat import Stat
from app.engine.model.talent import Talent
from app.engine.rules.characters.advancement import Advance, AwardPoints, TeachAbility, TeachTalent
from app.engine.rules.characters.asking import SetStanding
from app.engine.rules.characters.checks import AfterChecks, AskCheck, AskedCheck, RollCheck
from app.engine.rules.characters.creation import CreateHero
from app.engine.rules.characters.hiding import SetHidden
from app.engine.rules.characters.pools import SpendPool
from app.engine.rules.characters.profiles import EditProfile
from app.engine.rules.characters.roster import AddCharacter, FinishOff, RemoveCharacter, SetStat
from app.engine.rules.characters.wholeness import CHARACTERS_ARE_WHOLE, refit_everyone

FEATURE = Feature(
    "characters",
    checks=(CHARACTERS_ARE_WHOLE,),
    after_merge=(refit_everyone,),
    screen="characters",
    events=EVENTS,
    entities=(Character, Profile, Monster, Kit, Stat, Talent, HealthRules),
    commands=(
        AwardPoints,
        Advance,
        TeachAbility,
        TeachTalent,
        SpendPool,
        SetStanding,
        AskCheck,
        RollCheck,
        CreateHero,
        SetHidden,
        EditProfile,
        AddCharacter,
        SetStat,
        FinishOff,
        RemoveCharacter,
    ),
    steps=(AskedCheck, AfterChecks),
)
