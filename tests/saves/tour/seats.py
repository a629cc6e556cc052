"""Seats, the table's settings, chat, notes and drawings."""

from tests.saves.tour.stage import HERO


def play(table):
    table.do("edit_campaign", quick_fights=False)
    table.do("add_character", key=HERO, name="Ёжик", equip=["sword"], stats={"max_hp": 500})
    table.player = table.seat("Аня", HERO)
    guest = table.seat("Гость")
    table.do("take_character", by=guest, character="pip")
    table.do("assign_character", character="pip")
    table.do("announce_new_link", seat=table.player.key)
    _chat(table, guest)
    _notes(table, guest)
    _drawings(table)
    table.do("remove_seat", seat=guest.key)
    table.do("restore_seat", seat=guest.key)
    table.do("set_holding", on=True, message="Перерыв")
    table.do("set_holding", on=False)


def _chat(table, guest):
    table.do("say", by=table.player, text="Привет <b>всем</b>", id="greeting")
    table.do("say", by=table.player, text="/me кивает", character=HERO)
    for to in ("gm", guest.key):
        table.do("say", by=table.player, text="Тсс", to=to)
    table.do("roll", by=table.player, expression="4d6kh3 + @traveller", label="На удачу", character=HERO)
    table.do("roll", by=table.player, expression="1d20", to="gm")
    table.do("roll", expression="1d20", to="gm")
    table.do("edit_campaign", gm_screen=True)
    table.do("roll", expression="2d6")
    table.do("edit_campaign", gm_screen=False)


def _notes(table, guest):
    table.do("write_note", by=table.player, title="Тайна", text="Мастеру не говорить.")
    note = table.make("note", "write_note", title="Связи", text="[[Ёжик|Он]] бросает [[1d6]]")
    table.do("show_note", note=note, seats=[guest.key])
    table.do("show_note", note=note, everyone=True)
    table.do("delete_note", note=table.make("note", "write_note", title="Черновик"))


def _drawings(table):
    label = {"on": "world", "kind": "text", "points": [[2, 2]], "text": "Клад", "shared": False}
    kept, spare = (table.make("drawing", "draw", **label) for _ in range(2))
    table.do("share_drawings", drawings=[kept])
    table.do("erase_drawings", drawings=[spare])
