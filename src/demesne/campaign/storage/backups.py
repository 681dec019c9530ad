"""Copies of a campaign, made as it is played. Each is a whole campaign file, in a folder beside the original.

The latest is the mirror, which every command keeps up to date. The others are dated, and never change.
"""

import itertools
import re
import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from demesne.campaign.storage import mirror, rows, store
from demesne.engine.typed import counted
from demesne.errors import Refusal

INTERVAL = timedelta(minutes=10)
LATEST = 5  # these many are kept, and the last of each of these many days of play
_NAME = re.compile(r"(\d{4}-\d\d-\d\d_\d{6})(?:_\d+)?_turn_(\d+)(?:_before_(restore|upgrade|replacement))?")
_STAMP = "%Y-%m-%d_%H%M%S"


class Backup(Struct, frozen=True):
    name: str
    path: Path
    when: datetime  # local time
    turn: int  # turns finished
    before: str = ""  # "restore", "upgrade" or "replacement"; such a backup is never rotated away

    @property
    def moment(self) -> str:
        return f"{self.when:%d %b %Y at %H:%M}, with {counted(self.turn, 'turn')} played"

    @property
    def occasion(self) -> str:
        if self.before:
            return "before the file was replaced" if self.before == "replacement" else f"before the {self.before}"
        return "after the last command" if self.name == mirror.NAME else ""


def folder(campaign: Path) -> Path:
    return mirror.path_of(campaign).parent


def backups(campaign: Path) -> list[Backup]:
    """Newest first."""
    return [*filter(None, [latest(campaign)]), *_dated(campaign)]


def latest(campaign: Path) -> Backup | None:
    path = mirror.path_of(campaign)
    with suppress(Refusal), store.transaction(path, any_format=True) as saved:
        when = datetime.fromtimestamp(int(path.stat().st_mtime))
        return Backup(path.stem, path, when, saved.load()["state"]["turn"])
    return None


def _dated(campaign: Path) -> list[Backup]:
    found = []
    for path in folder(campaign).glob("*.demesne"):
        # Another program may be rotating it away, and a person may have named it.
        with suppress(FileNotFoundError, ValueError):
            if match := _NAME.fullmatch(path.stem):
                backup = Backup(path.stem, path, datetime.strptime(match[1], _STAMP), int(match[2]), match[3] or "")
                found.append((backup, path.stat().st_mtime_ns))
    return [backup for backup, _ in sorted(found, key=lambda pair: (pair[0].when, pair[1]), reverse=True)]


def keep_up(campaign: Path) -> None:
    """See that the mirror is in step, make a dated backup if it is time to, and rotate the old ones away."""
    with store.transaction(campaign) as saved:
        version = mirror.Version(saved.database, campaign)
    if version.is_mirrored() and not _is_due(campaign):
        return
    with store.transaction(campaign, write=True) as saved, store.reporting(folder(campaign)):
        if not mirror.Version(saved.database, campaign).is_mirrored():
            _mirror_afresh(saved)
        if _is_due(campaign):
            back_up(campaign)
        _rotate(campaign)
        clear_unfinished(campaign)


def _is_due(campaign: Path) -> bool:
    return all(abs(datetime.now() - backup.when) >= INTERVAL for backup in _dated(campaign))


def _rotate(campaign: Path) -> None:
    routine = [backup for backup in _dated(campaign) if not backup.before]
    last_of_day = {backup.when.date(): backup for backup in reversed(routine)}
    kept = [*routine[:LATEST], *list(last_of_day.values())[-LATEST:]]
    for backup in routine:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)


def clear_unfinished(campaign: Path) -> None:
    """Delete the backups that a kill left half made. Hold the campaign's write lock, so that none is being made."""
    for leftover in folder(campaign).glob(f"{store.UNFINISHED}*"):
        shutil.rmtree(leftover, ignore_errors=True)


def back_up(campaign: Path, before: str = "") -> Path:
    with store.transaction(campaign, any_format=True) as saved:
        must_be_sound(saved)
        turn = saved.load()["state"]["turn"]
    path = _free_name(campaign, datetime.now(), _label(turn, before))
    store.copy(campaign, path)
    return path


def must_be_sound(saved: store.Store) -> None:
    """A damaged file is not backed up, or its copies would rotate the sound ones away."""
    if damage := saved.damage():
        raise Refusal(f"{saved.path} is damaged: {damage[0]}.")


def _mirror_afresh(saved: store.Store) -> None:
    campaign = saved.path
    must_be_sound(saved)
    if old := latest(campaign):
        retire(campaign, old, "" if _leads_to(old, saved) else "replacement")
    else:
        set_aside(campaign, mirror.path_of(campaign))
    with store.new_file(mirror.path_of(campaign)) as part, store.transaction(part, write=True, empty=True) as target:
        target.lay_out(saved.format)
        for table in rows.tables(saved.database):
            rows.insert(target.database, table, saved.read(table))
        mirror.mark(target.database, campaign)


def _leads_to(old: Backup, saved: store.Store) -> bool:
    """Whether the campaign has gone on from this backup. If not, the backup may hold play that nothing else does."""
    with suppress(Refusal), store.transaction(old.path, any_format=True) as earlier:
        last = earlier.database.execute("SELECT id, entry FROM ledger ORDER BY id DESC LIMIT 1").fetchall()
        query = "SELECT 1 FROM ledger WHERE id = ? AND entry = ?"
        return all(saved.database.execute(query, row).fetchone() for row in last)
    return False


def retire(campaign: Path, old: Backup, before: str) -> None:
    """The mirror becomes a dated backup. It has just been read, so any journal that a kill left beside it is spent."""
    with store.reporting(old.path):
        old.path.rename(_free_name(campaign, old.when, _label(old.turn, before)))
        Path(f"{old.path}-journal").unlink(missing_ok=True)


def set_aside(campaign: Path, unreadable: Path) -> None:
    """It is moved as it is. Left behind, its journal would be played into the next file of that name."""
    kept = _free_name(campaign, datetime.now(), "unreadable")
    with store.reporting(unreadable):
        for suffix in ("", "-journal"):
            if (path := Path(f"{unreadable}{suffix}")).exists():
                path.rename(f"{kept}{suffix}")


def _label(turn: int, before: str) -> str:
    return f"turn_{turn}" + (f"_before_{before}" if before else "")


def _free_name(campaign: Path, when: datetime, label: str) -> Path:
    with store.reporting(folder(campaign)):
        folder(campaign).mkdir(exist_ok=True)
    stamp = when.strftime(_STAMP)
    names = (f"{stamp}{f'_{twin}' * (twin > 1)}_{label}.demesne" for twin in itertools.count(1))
    return next(path for name in names if not (path := folder(campaign) / name).exists())
