"""Demesne runs the domain turns of tabletop RPGs. These names are its public API: see docs/api.md."""

from demesne.api import new, read_file, rule_systems, rules
from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import (
    GM,
    Act,
    Actor,
    AddModifier,
    Answer,
    BringEvent,
    EndEvent,
    Import,
    Note,
    Play,
    Redo,
    RemoveModifier,
    Reroll,
    SetValues,
    Undo,
    Veto,
)
from demesne.dice import odds, roll
from demesne.errors import Refusal

__all__ = [
    "GM",
    "Act",
    "Actor",
    "AddModifier",
    "Answer",
    "BringEvent",
    "Campaign",
    "EndEvent",
    "Import",
    "Note",
    "Play",
    "Redo",
    "Refusal",
    "RemoveModifier",
    "Reroll",
    "SetValues",
    "Undo",
    "Veto",
    "new",
    "odds",
    "read_file",
    "roll",
    "rule_systems",
    "rules",
]
