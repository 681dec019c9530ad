"""Tells apart the kinds of text that Demesne takes in."""

import re
from contextlib import suppress

from demesne.engine.run.registry import load_system, system_names
from demesne.errors import Refusal
from demesne.exchange.sources import Source


def is_yaml(source: Source) -> bool:
    """By its ending, or in a paste by a name and a section."""
    if source.ending or source.is_workbook:
        return source.ending in (".yaml", ".yml")
    return all(re.search(line, source.text) for line in (r"\A(?:[#`-].*\n|\n)*+name: \S", r"(?m)^[a-z_]+: *$"))


def system_kind(source: Source) -> str:
    """The kind, such as "sector", as which some rule system can read it."""
    for name in () if source.is_workbook else system_names():
        for kind, importer in load_system(name).importers.items():
            with suppress(Refusal):
                importer.read(source.text, source.name)
                return kind
    return ""
