"""Random tables, in whatever shape people have them.

1. `layout` turns a file into cells, in blocks of prose and blocks with columns.
2. `prose`, `columns` and `foundry` make drafts of tables out of those cells, and `captions` names them.
3. `throws` settles the dice of the chosen draft, and `review` names every cell that no draft holds.

A reader therefore cannot drop anything in silence: what it does not put in a draft is reported for it.
"""

import re

from demesne.engine.typed import a
from demesne.errors import Refusal, lookup
from demesne.exchange.recognising import is_yaml, system_kind
from demesne.exchange.sources import Source
from demesne.exchange.tables import foundry, layout
from demesne.exchange.tables.review import reviewed
from demesne.exchange.tables.table import RandomTable

MOST_TABLES = 200
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')


def read_table(source: Source, which: str = "") -> RandomTable:
    """Almost any text can pass for a table, so what is better read as something else is refused."""
    if is_yaml(source):
        raise Refusal(f"{source.name} is YAML, such as a pack of house rules or a sheet, and not a table.")
    table = as_table(source, which)
    if table.doubts and (kind := system_kind(source)):
        raise Refusal(f"{source.name} is {a(kind)}, and not a table.")
    return table


def as_table(source: Source, which: str = "") -> RandomTable:
    """Of several tables in one file, the one with that name or number, or else the longest that is surely a table."""
    is_json = not source.is_spreadsheet and (source.ending == ".json" or _JSON.match(source.text))
    pages = foundry.pages(source) if is_json else layout.pages(source)
    drafts = {str(number): draft for number, draft in enumerate((d for page in pages for d in page.drafts), 1)}
    if not drafts:
        raise Refusal(f"{source.name} holds no table.")
    if len(drafts) > MOST_TABLES:
        raise Refusal(f"{source.name} holds more than {MOST_TABLES} tables.")
    if which:
        chosen = drafts[lookup(which, {number: draft.name for number, draft in drafts.items()}, "table")]
    else:
        chosen = max(drafts.values(), key=lambda draft: (draft.is_sure, len(draft.rows)))
    return reviewed(chosen, pages, source.name, asked_for=bool(which))
