"""Copies of a campaign, made as it is played. Each is a whole campaign file, in a folder beside the original."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from demesne.campaign import store
from demesne.errors import Refusal, lookup

INTERVAL = timedelta(minutes=10)
LATEST = 5  # these many are kept, and the last of each of these many days of play
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})(?:_\d+)?_turn_(\d+)(?:_before_(restore|upgrade))?")
_STAMP = "%Y-%m-%d_%H%M%S"


class Backup(Struct, frozen=True):
    name: str
    path: Path
    when: datetime  # local time
    turn: int  # turns finished
    before: str = ""  # "restore" or "upgrade"; such a backup is never rotated away


def folder(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups(campaign: Path) -> list[Backup]:
    """Newest first."""
    paths = sorted(folder(campaign).glob("*.demesne"), key=lambda path: (path.name[:17], path.stat().st_mtime_ns))
    return [
        Backup(path.stem, path, datetime.strptime(match[1], _STAMP), int(match[2]), match[3] or "")
        for path in reversed(paths)
        if (match := _NAME.fullmatch(path.stem))
    ]


def keep_up(campaign: Path) -> None:
    """Back up if it is time to, and rotate the old ones away."""
    if any(abs(datetime.now() - backup.when) < INTERVAL for backup in backups(campaign)):
        return
    back_up(campaign)
    routine = [backup for backup in backups(campaign) if not backup.before]
    last_of_day = {backup.when.date(): backup for backup in reversed(routine)}
    kept = [*routine[:LATEST], *list(last_of_day.values())[-LATEST:]]
    for backup in routine:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)


def back_up(campaign: Path, before: str = "") -> Path:
    """A damaged file is refused, or its copies would rotate the sound ones away."""
    with store.transaction(campaign, any_format=True) as saved:
        if damage := saved.damage():
            raise Refusal(f"{campaign} is damaged: {damage[0]}.")
        turn = saved.load()["state"]["turn"]
    path = _free_name(campaign, f"turn_{turn}" + (f"_before_{before}" if before else ""))
    store.copy(campaign, path)
    return path


def restore(campaign: Path, name: str = "") -> Backup:
    """Put a backup, by default the newest, in the campaign's place. What was there is kept among the backups."""
    by_name = {backup.name: backup for backup in backups(campaign)}
    if not by_name:
        raise Refusal(f"{campaign} has no backups: they would be in {folder(campaign)}.")
    chosen = by_name[lookup(name.removesuffix(".demesne"), list(by_name), "backup") if name else next(iter(by_name))]
    with store.transaction(chosen.path, any_format=True) as saved:
        if damage := saved.damage():
            raise Refusal(f"That backup is damaged too: {damage[0]}. Try an older one.")
    try:
        back_up(campaign, before="restore")
    except store.Unavailable:
        raise
    except Refusal:
        _set_aside(campaign)
        store.copy(chosen.path, campaign)
    else:
        store.overwrite(campaign, chosen.path)
    return chosen


def _set_aside(campaign: Path) -> None:
    """What cannot be read is moved as it is. Left behind, its journal would be played into the restored file."""
    kept = _free_name(campaign, "unreadable")
    with store.reporting(campaign):
        for suffix in ("", "-journal"):
            if (path := Path(f"{campaign}{suffix}")).exists():
                path.rename(f"{kept}{suffix}")


def _free_name(campaign: Path, label: str) -> Path:
    with store.reporting(folder(campaign)):
        folder(campaign).mkdir(exist_ok=True)
    stamp = datetime.now().strftime(_STAMP)
    twins = len(list(folder(campaign).glob(f"{stamp}*")))
    return folder(campaign) / f"{stamp}{f'_{twins + 1}' if twins else ''}_{label}.demesne"
