"""Demesne runs the domain turns of tabletop RPGs. These names are its public API: see docs/api.md."""

import importlib
from typing import TYPE_CHECKING, Any

from demesne.api import (
    backups,
    discord,
    examine,
    export,
    import_campaign,
    new,
    read_file,
    read_table,
    restore,
    rule_systems,
    rules,
    write_template,
)
from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import (
    GM,
    Act,
    Actor,
    AddModifier,
    AddPack,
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
    RemovePack,
    Reroll,
    SetValues,
    Strike,
    Undo,
    Veto,
)
from demesne.dice import odds, roll
from demesne.errors import Refusal, RuleFailure, Stale

if TYPE_CHECKING:
    from demesne.exchange.packs import read_pack
    from demesne.exchange.reports import write_report
    from demesne.forecast.forecaster import Forecaster

__all__ = [
    "GM",
    "Act",
    "Actor",
    "AddModifier",
    "AddPack",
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
    "RemovePack",
    "Reroll",
    "RuleFailure",
    "SetValues",
    "Stale",
    "Strike",
    "Undo",
    "Veto",
    "backups",
    "discord",
    "examine",
    "export",
    "import_campaign",
    "new",
    "odds",
    "read_file",
    "read_pack",
    "read_table",
    "restore",
    "roll",
    "rule_systems",
    "rules",
    "write_report",
    "write_template",
]

# Imported when first used, so that `demesne show` starts quickly.
_LATER = {
    "read_pack": "demesne.exchange.packs",
    "write_report": "demesne.exchange.reports",
    "Forecaster": "demesne.forecast.forecaster",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'demesne' has no attribute '{name}'")
    return getattr(importlib.import_module(_LATER[name]), name)
