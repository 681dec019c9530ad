"""What one running app is: its campaigns, its key, and the names that it answers to."""

import ipaddress
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection

from demesne.web.errands import Errands
from demesne.web.library import Library

Connection = ASGIConnection[Any, Any, Any, Any]


@dataclass
class Site:
    library: Library
    key: str  # the token of the host's link
    address: str  # where players' links lead
    shared: bool = False  # it can be reached from other machines
    closing: Callable[[], bool] = lambda: False
    errands: Errands = field(default_factory=Errands)

    def answers_to(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this machine so that their page may read ours."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in ("localhost", urlsplit(self.address).hostname):
                return True
            return ipaddress.ip_address(name).is_loopback or self.shared
        except ValueError:
            return False


def site_of(connection: Connection) -> Site:
    site: Site = connection.app.state.site
    return site


def kept_key(path: Path) -> str:
    """The same from run to run, so that an open tab outlives a restart. Deleting the file revokes the link."""
    if not (path.is_file() and path.read_text().strip()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(24))
    return path.read_text().strip()
