"""A5: what a sheet lists."""

from typing import Literal, get_args

ATTRIBUTES = ("strength", "dexterity", "perception")

WeaponSkill = Literal["blades", "axes", "archery", "shields", "unarmed"]
SKILLS = (*get_args(WeaponSkill), "dodge", "reflexes", "weightlifting", "traveller", "cooking")

TALENTS = ("two_weapon_style", "ambidexterity")
