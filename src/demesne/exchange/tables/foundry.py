"""Foundry VTT's RollTables of every version, and the JSON of its Roll Table Importer module."""

import json
import re
from typing import Any

import msgspec
from msgspec import Struct

from demesne.errors import Refusal
from demesne.exchange.nesting import refuse_deep_json
from demesne.exchange.sources import Source
from demesne.exchange.tables.draft import Cell, Draft, DraftRow, Page, Wording, weighted
from demesne.exchange.tables.markup import from_html
from demesne.exchange.tables.ranges import Rolls, cell_meanings

LARGEST_ROLL = 99_999
SYNONYMS = {
    "entries": "results",
    "rows": "results",
    "title": "name",
    "dice": "formula",
    "roll": "range",
    "result": "text",
}
# What Foundry keeps for its own use.
MACHINERY = re.compile("_.*|id|type|img|drawn|flags|folder|sort|ownership|permission|displayRoll|resultId|documentId")


class _Result(Struct, rename="camel"):
    range: list[int | None] | str | int | None = None
    weight: int | None = None
    text: str | None = None  # until v12
    name: str | None = None
    description: str | None = None
    collection: str | None = None  # until v9
    document_collection: str | None = None
    document_uuid: str | None = None

    @property
    def rolls(self) -> Rolls | None:
        match self.range:
            case [int(low), int(high)] if -LARGEST_ROLL <= low <= high <= LARGEST_ROLL:
                return Rolls.of(low, high)
            case str() | int():
                return next(iter(cell_meanings(str(self.range))), None)
        return None

    @property
    def links_a_table(self) -> bool:
        return "RollTable" in (self.collection, self.document_collection, *(self.document_uuid or "").split("."))


class _Table(Struct):
    results: list[_Result]
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = True


def pages(source: Source) -> list[Page]:
    tree = _tree(source)
    several = isinstance(tree, list) and any("results" in _renamed(entry) for entry in tree)
    tables = tree if isinstance(tree, list) and several else [{"results": tree} if isinstance(tree, list) else tree]
    try:
        return [_page(_renamed(table), source.stem) for table in tables]
    except msgspec.ValidationError as error:
        raise Refusal(f"{source.name} is JSON, but not a RollTable: {error}.") from None


def _tree(source: Source) -> object:
    refuse_deep_json(source.text.encode(), source.name)
    text = re.sub(r"(?m)^```\w*$", "", source.text)
    try:
        tree = json.loads(text, strict=False)  # real files have raw control characters in their strings
        return json.loads(json.dumps(tree, ensure_ascii=False).encode(errors="replace"))  # and half an emoji
    except json.JSONDecodeError as error:
        raise Refusal(f"{source.name}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except ValueError:
        raise Refusal(f"{source.name} holds a number too long to read.") from None


def _renamed(entry: object) -> dict[str, Any]:
    """With Foundry's keys for those of other programs. A bare value is a result's text."""
    fields = entry if isinstance(entry, dict) else {"text": entry}
    names = {SYNONYMS[key]: key for key in fields if key in SYNONYMS and SYNONYMS[key] not in fields}
    return {SYNONYMS[key] if key in names.values() else key: value for key, value in fields.items()}


def _unread(fields: dict[str, Any], kind: type[Struct]) -> list[str]:
    keys = [key for key in fields if key not in kind.__struct_encode_fields__ and not MACHINERY.fullmatch(key)]
    return [f"{key}: {from_html(str(fields[key]))}" for key in keys if fields[key]]


def _page(fields: dict[str, Any], name: str) -> Page:
    if isinstance(fields.get("results"), list):
        fields["results"] = [_renamed(entry) for entry in fields["results"]]
    table = msgspec.convert(fields, _Table, strict=False)
    draft = Draft([], from_html(table.name or "") or name, (table.formula or "").strip())
    draft.warnings += [f"The table's field is left out: '{field[:80]}'" for field in _unread(fields, _Table)]
    page, wordings = Page(draft.name, "result", []), list[Wording]()
    for number, (result, given) in enumerate(zip(table.results, fields["results"], strict=True), 1):
        wordings.append(wording := Wording())
        for text in dict.fromkeys(from_html(part or "") for part in (result.name, result.text, result.description)):
            wording.add(Cell(text, number), text, ": ")
        page.cells += wording.cells + [Cell(field, number) for field in _unread(given, _Result)]
        wording.reject("it has no range or weight that can be rolled, and is left out.")  # unless it proves to
        if result.links_a_table:
            why = f"it links to the table '{wording.text}', which is not in the file. Its name is kept."
            draft.warnings.append(f"Result {number}: {why}")
    results = list(zip(table.results, wordings, strict=True))
    draft.rows = [DraftRow(result.rolls, wording) for result, wording in results if result.rolls]
    # Foundry goes by the weights if the formula is empty. The module leaves the formula out, and the weights too.
    if not (draft.rows and (draft.dice or all(result.weight is None for result in table.results))):
        weights = [(1 if result.weight is None else result.weight, wording) for result, wording in results]
        draft.rows = weighted([(weight, wording) for weight, wording in weights if weight > 0]).rows
    if table.replacement is False:
        draft.notes.append("Foundry draws each of these rows only once. Here a row can come up again.")
    page.drafts = [draft] * bool(draft.rows)
    return page
