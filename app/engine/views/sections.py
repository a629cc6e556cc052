"""Every section that has a name outside Python: in the API's view, on the board or in a template."""

from collections.abc import Callable, Collection
from typing import Any

from app.engine.kernel.values import Json
from app.engine.views import (
    atmosphere,
    battle_maps,
    characters,
    combat,
    creation,
    drawings,
    dungeons,
    items,
    library,
    maps,
    notes,
    outdoors,
    panels,
    people,
    quests,
    rules,
    rulings,
    sheet,
    table,
    trade,
    travel,
    trials,
    workshop,
)
from app.engine.views.seat_view import SeatView

Section = Callable[[SeatView], Any]


def _by_name(*sections: Section) -> dict[str, Section]:
    named = {section.__name__: section for section in sections}
    if len(named) < len(set(sections)):
        raise TypeError("two sections have one name")
    return dict(sorted(named.items()))


IN_API = {"characters": characters.characters_with_stats} | _by_name(
    atmosphere.playing,
    atmosphere.shown_picture,
    atmosphere.slides,
    atmosphere.sounds,
    combat.fight,
    combat.exploration,
    combat.actions,
    drawings.drawings,
    items.belongings,
    items.stash,
    maps.maps,
    notes.notes,
    quests.quests,
    table.holding,
    table.campaign,
    table.seat,
    table.seats,
    table.decisions,
    table.pending,
    table.waiting,
    table.undo,
    trade.vendors,
    travel.party,
    travel.suggestions,
)
# What scripts draw from, beside the parts of `atlas`.
ON_BOARD = _by_name(
    battle_maps.field,
    battle_maps.field_sight,
    characters.characters,
    combat.fight,
    combat.exploration,
    combat.orders,
    drawings.drawings,
    drawings.may_draw,
    dungeons.fixtures,
    table.seat,
    table.decisions,
    table.waiting,
    travel.party,
    travel.suggestions,
)
SECTIONS = _by_name(
    *IN_API.values(),
    *ON_BOARD.values(),
    table.viewer,
    table.former_seats,
    atmosphere.channels,
    atmosphere.edited_sound,
    atmosphere.other_pictures,
    atmosphere.scenes_here,
    atmosphere.sound_scenes,
    panels.in_fight,
    panels.on_battle_map,
    panels.at_leisure,
    panels.party_map_key,
    panels.own_hero,
    panels.turn_order,
    panels.hero_rows,
    panels.call,
    panels.asked_about,
    panels.dock,
    panels.between_turns,
    panels.exploring,
    panels.map_to_explore,
    panels.setting_out,
    panels.errands,
    panels.heroless,
    battle_maps.battle_maps,
    battle_maps.prepared_map,
    battle_maps.edited_fixture,
    dungeons.at_hand,
    dungeons.thing_in_play,
    characters.numbers,
    characters.bestiary,
    characters.armoury,
    combat.approach,
    combat.aimed_area,
    rulings.improvising,
    people.people,
    people.town,
    people.parley,
    people.voices,
    people.homes,
    people.residents,
    people.tokens,
    rules.own_rules,
    rules.samples,
    rules.own_progress,
    creation.kits,
    creation.creation,
    items.fellows,
    items.peace,
    items.pack,
    items.sheet_pack,
    items.thing,
    items.sharer,
    items.dealable,
    items.retired_but_carried,
    items.hand_cards,
    library.library,
    library.battle_map_uses,
    library.library_open,
    maps.atlas,
    maps.edited_map,
    maps.map_choices,
    maps.edited_place,
    notes.open_note,
    notes.own_note,
    notes.link_choices,
    notes.linked,
    sheet.roster,
    sheet.sheet,
    sheet.presences,
    sheet.teachable,
    sheet.teachable_talents,
    sheet.stat_names,
    table.ready_heroes,
    trade.coin_rates,
    trade.shop,
    trade.all_vendors,
    travel.camp,
    outdoors.surroundings,
    outdoors.behind_surroundings,
    outdoors.unfound_places,
    travel.all_tables,
    trials.trial_choices,
    workshop.workshop,
)


def api_view(view: SeatView) -> Json:
    return {"seq": view.world.seq, **{name: build(view) for name, build in IN_API.items()}}


def board_of(view: SeatView, without: Collection[str] = ()) -> Json:
    return {
        **maps.atlas(view),
        **{name: build(view) for name, build in ON_BOARD.items() if name not in without},
    }
