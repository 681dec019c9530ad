"""Foundry VTT's RollTables of every version, and the JSON of its Roll Table Importer module."""

import json

import msgspec
from msgspec import Struct

from demesne.errors import Refusal
from demesne.exchange.nesting import refuse_deep_json
from demesne.exchange.sources import Source
from demesne.exchange.tables.markup import from_foundry
from demesne.exchange.tables.ranges import Rolls, cell_meanings
from demesne.exchange.tables.table import Draft, DraftRow, weighted

LARGEST_ROLL = 99_999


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
    def wording(self) -> str:
        parts = (from_foundry(part or "") for part in (self.name, self.text, self.description))
        return ": ".join(dict.fromkeys(filter(None, parts)))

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
    results: list[_Result | str]
    name: str | None = None
    formula: str | None = None
    replacement: bool | None = True


def roll_tables(source: Source) -> list[Draft]:
    tree = _tree(source)
    if isinstance(tree, list) and all(isinstance(entry, str) for entry in tree):
        tree = {"results": tree}
    try:
        tables = msgspec.convert(tree if isinstance(tree, list) else [tree], list[_Table], strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{source.name} is JSON, but not a RollTable: {str(error).replace('$[0]', '$')}.") from None
    return [_draft(table, source) for table in tables]


def _tree(source: Source) -> object:
    refuse_deep_json(source.text.encode(), source.name)
    try:
        tree = json.loads(source.text, strict=False)  # real files have raw control characters in their strings
        return json.loads(json.dumps(tree, ensure_ascii=False).encode(errors="replace"))  # and half an emoji
    except json.JSONDecodeError as error:
        raise Refusal(f"{source.name}, line {error.lineno}: this is not valid JSON ({error.msg}).") from None
    except ValueError:
        raise Refusal(f"{source.name} holds a number too long to read.") from None


def _draft(table: _Table, source: Source) -> Draft:
    draft = Draft(from_foundry(table.name or "") or source.stem, (table.formula or "").strip(), [], "result")
    results = list(enumerate((_Result(text=each) if isinstance(each, str) else each for each in table.results), 1))
    ranged = [(number, result, rolls) for number, result in results if (rolls := result.rolls)]
    # Foundry goes by the weights if the formula is empty. The module leaves the formula out, and the weights too.
    if ranged and (draft.dice or all(result.weight is None for _, result in results)):
        draft.rows = [DraftRow(rolls, result.wording, number) for number, result, rolls in ranged]
    else:
        draft.rows = weighted([(1 if r.weight is None else r.weight, r.wording, number) for number, r in results])
    kept = {row.line for row in draft.rows}
    for number, result in results:
        if number not in kept:
            draft.warn(number, "it has no range or weight that can be rolled, and is left out.")
        elif result.links_a_table:
            draft.warn(number, f"it links to the table '{result.wording}', which is not in the file. Its name is kept.")
    if table.replacement is False:
        draft.notes.append("Foundry draws each of these rows only once. Here a row can come up again.")
    return draft
