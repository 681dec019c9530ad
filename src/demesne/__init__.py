"""Demesne runs the domain turns of tabletop RPGs. These names are its public API: see docs/api.md."""

from demesne.api import new, read_file, rule_systems, rules
from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import (
    GM,
    Act,
    Actor,
    AddModifier,
    Answer,
    Approve,
    Batch,
    BringEvent,
    Commit,
    Draft,
    EndEvent,
    Import,
    Note,
    Play,
    Redo,
    RemoveModifier,
    Reroll,
    SetValues,
    Strike,
    Undo,
    Veto,
)
from demesne.dice import odds, roll
from demesne.errors import Refusal, Stale
from demesne.exchange.reports import write_report
from demesne.forecast.forecaster import Forecaster

__all__ = [
    "GM",
    "Act",
    "Actor",
    "AddModifier",
    "Answer",
    "Approve",
    "Batch",
    "BringEvent",
    "Campaign",
    "Commit",
    "Draft",
    "EndEvent",
    "Forecaster",
    "Import",
    "Note",
    "Play",
    "Redo",
    "Refusal",
    "RemoveModifier",
    "Reroll",
    "SetValues",
    "Stale",
    "Strike",
    "Undo",
    "Veto",
    "new",
    "odds",
    "read_file",
    "roll",
    "rule_systems",
    "rules",
    "write_report",
]
