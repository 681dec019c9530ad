"""The functions of the Python API. The command line uses nothing that is not offered here."""

import secrets
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from demesne.campaign.campaign import Campaign
from demesne.campaign.founding import found
from demesne.campaign.reference import reference
from demesne.engine.form import Form
from demesne.engine.importers import Reading
from demesne.engine.registry import load_system, system_names
from demesne.errors import Refusal, lookup
from demesne.exchange.text import read_text


def new(
    system: str,
    path: str | PathLike[str],
    *,
    example: str = "",
    sheet: str | PathLike[str] | Form | None = None,
    name: str = "",
    seed: int | None = None,
    preset: str = "",
    rules: Mapping[str, str | int] | None = None,
    skip_themes: Collection[str] = (),
) -> Campaign:
    """Start a campaign file, from an example or from a YAML sheet. Never overwrites."""
    if example and sheet is not None:
        raise Refusal("Start from an example or from a sheet, not both.")
    rule_system, form = load_system(system), sheet if isinstance(sheet, Form) else None
    if isinstance(sheet, str | PathLike):
        # The YAML library is slow to import, and only this needs it.
        from demesne.exchange.yaml_form import read_form

        form = read_form(Path(sheet))
    seed = secrets.randbits(63) if seed is None else seed
    world = found(
        rule_system,
        seed,
        example=example,
        sheet=form,
        name=name,
        preset=preset,
        rules=rules or {},
        skip_themes=skip_themes,
    )
    campaign = Campaign._create(Path(path), rule_system, world, seed, form.warnings if form else [])
    if presets := rule_system.presets:
        campaign.foreword = presets[lookup(preset, list(presets), "preset") if preset else next(iter(presets))].summary
    return campaign


def read_file(kind: str, path: str | PathLike[str]) -> Reading:
    """How a file of a kind that some system takes in, such as "sector", would be understood."""
    importers = {kind: importer for name in system_names() for kind, importer in load_system(name).importers.items()}
    return importers[lookup(kind, list(importers), "kind of file")].read(read_text(Path(path)), str(path))


def rule_systems() -> list[str]:
    return system_names()


def rules(system: str) -> dict[str, Any]:
    """A system's steps, actions, events, rulings, table values and examples."""
    return reference(load_system(system))
