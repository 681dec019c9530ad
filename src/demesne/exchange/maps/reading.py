"""Tells which program saved a map, and reads it."""

from demesne.exchange.file_kinds import is_text_mapper, is_worldographer
from demesne.exchange.maps import text_mapper, worldographer
from demesne.exchange.maps.foreign import ForeignMap
from demesne.exchange.sources import Source


def is_map(source: Source) -> bool:
    return is_worldographer(source.data, source.name) or (not source.is_workbook and is_text_mapper(source.text_or_map))


def read_map(source: Source) -> ForeignMap:
    if is_worldographer(source.data, source.name):
        return worldographer.read(source.data, source.name)
    return text_mapper.read(source.text_or_map, source.name)
