"""Reads the files that a system keeps in a folder called `data`, beside its code."""

import tomllib
from importlib.resources import files
from typing import Any


def data_text(package: str, name: str) -> str:
    return (files(package) / "data" / name).read_text(encoding="utf-8")


def data_tables(package: str, *names: str) -> dict[str, Any]:
    """TOML files, read as one."""
    return tomllib.loads("\n".join(data_text(package, name) for name in names))
