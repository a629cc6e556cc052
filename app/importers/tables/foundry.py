"""Roll tables exported from Foundry VTT, versions 9 to 13, and compendiums of them."""

import re
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from app.engine.kernel.refusal import Invalid
from app.importers.decoding import clean, validated
from app.importers.limits import MOST_ROWS, MOST_TABLES, require_at_most
from app.importers.notes import listed, note
from app.importers.sources.markup import FOUNDRY_ID, from_foundry, from_html
from app.importers.tables.die import spelled
from app.importers.tables.draft import Draft, DraftRow, counted_off
from app.importers.tables.ranges import Span

_SECRET = re.compile(r'<section\b[^<>]*class="[^"<>]*secret[^<>]*>(.*?)(?:</section>|$)', re.DOTALL)
_TABLE_LINK = re.compile(r"@UUID\[([^\]]*)\]\{[^{}]*\}")
_LONGEST_HTML = 200_000
_FARTHEST = 10**7


class _Result(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    range: list[int | None] | None = Field(None, fail_fast=True)
    weight: float | None = Field(None, ge=0, le=_FARTHEST)
    # One text up to version 12, and a name with a description from 13.
    text: str | None = None
    name: str | None = None
    description: str | None = None
    # What a result links to, under the names of successive versions.
    collection: str | None = None
    result_id: str | None = Field(None, alias="resultId")
    document_id: str | None = Field(None, alias="documentId")
    document_collection: str | None = Field(None, alias="documentCollection")
    document_uuid: str | None = Field(None, alias="documentUuid")

    @property
    def span(self) -> Span | None:
        ends = [end for end in self.range or () if end is not None and abs(end) <= _FARTHEST]
        return Span(ends[0], ends[1]) if len(ends) == 2 and ends[0] <= ends[1] else None

    def link(self, words: str, ids: set[str | None]) -> str:
        """The id of a table in the file, or the name of one that is not. A compendium's name says nothing."""
        inline = _TABLE_LINK.fullmatch(from_html(self.description or self.text or "")[:500])
        path = (self.document_uuid or (inline[1] if inline else "")).split(".")
        if (id := self.document_id or self.result_id or path[-1]) and id in ids:
            return id
        return words if "RollTable" in (self.document_collection, self.collection, *path[-2:-1]) else ""


class _Table(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = Field(None, alias="_id")
    name: str | None = None
    formula: str | None = None
    results: list[_Result] = Field(fail_fast=True)


def foundry_drafts(document: Any) -> list[Draft]:
    found = _tables_in(document, depth=3)
    require_at_most(len(found), MOST_TABLES, "tables")
    tables = [validated(_Table, table, "import_bad_foundry") for table in found]
    ids = {table.id for table in tables}
    return [_draft(table, ids) for table in tables]


def _tables_in(document: Any, depth: int) -> list[dict[str, Any]]:
    """A file holds one table, a list of them, or an adventure with such a list inside."""
    if isinstance(document, dict):
        rows = document.get("results", document.get("entries"))
        if isinstance(rows, list) and _is_rolled(document, rows):
            require_at_most(len(rows), MOST_ROWS, "rows")
            if rows and all(isinstance(row, str) and FOUNDRY_ID.fullmatch(row) for row in rows):
                raise Invalid("import_foundry_ids")
            return [{**document, "results": [{"text": row} if isinstance(row, str) else row for row in rows]}]
        document = list(document.values())
    if not (depth and isinstance(document, list)):
        return []
    return [table for value in document for table in _tables_in(value, depth - 1)]


def _is_rolled(document: dict[str, Any], rows: list[Any]) -> bool:
    """Lists of monsters are called results too, and paragraphs of a spell entries."""
    is_bare = document.keys() <= {"name", "title", "description", "results"} and all(
        isinstance(it, str) for it in rows
    )
    ranged = (row for row in rows if isinstance(row, dict) and "range" in row)
    has_ranges = any(isinstance(row["range"], list) or "name" not in row for row in ranged)
    return "formula" in document or is_bare or has_ranges


def _draft(table: _Table, ids: set[str | None]) -> Draft:
    draft = Draft(clean(table.name or "").strip(), [], id=table.id or "")
    spans = [result.span for result in table.results]
    if spans and (
        not any(spans) or (len(spans) > 1 and set(spans) == {Span(1, 1)} and table.formula != "1d1")
    ):
        spans = list(counted_off([max(1, round(result.weight or 1)) for result in table.results]))
        draft.notes.append(note("weights_used"))
    rows: dict[Span, DraftRow] = {}
    shared, unread = [], []
    for result, span in zip(table.results, spans, strict=True):
        row = _row(result, span or Span(0, 0), ids)
        if span is None:
            unread.append(row.text)
        elif same := rows.get(span):
            # Foundry draws every result whose range holds the roll.
            same.text, same.secret = f"{same.text}\n{row.text}", f"{same.secret}\n{row.secret}".strip()
            same.link = same.link or row.link
            shared.append(span)
        else:
            rows[span] = row
    draft.rows = list(rows.values())
    if shared:
        draft.notes.append(note("results_merged", rolls=listed(sorted(set(shared)))))
    if unread:
        draft.notes.append(note("results_without_range", results=listed(unread)))
    _take_formula(draft, table.formula or "")
    return draft


def _row(result: _Result, span: Span, ids: set[str | None]) -> DraftRow:
    name = from_foundry(clean(result.name or ""))
    markup = clean(result.description or result.text or "")[:_LONGEST_HTML]
    text = from_foundry(_SECRET.sub("", markup))
    if name and not text.startswith(name):
        text = f"{name}\n{text}".strip()
    secret = "\n".join(map(from_foundry, _SECRET.findall(markup)))
    return DraftRow(span, text, secret, link=result.link(name or text, ids))


def _take_formula(draft: Draft, formula: str) -> None:
    draft.die = spelled(formula) or clean(formula).strip()
    ends = [end for row in draft.rows for end in row.span[:2]]
    if ends and min(ends) > 0 and draft.die == f"1d{(last := max(ends)) + 1}":
        # A much-used converter counted one row too many.
        draft.notes.append(note("die_repaired", written=draft.die, die=f"1d{last}"))
        draft.die = f"1d{last}"
