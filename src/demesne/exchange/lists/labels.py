"""What a spreadsheet may call each total."""

import re
from typing import Any

from demesne.engine.form import Blank
from demesne.engine.system import System
from demesne.errors import slug


def totals(system: System[Any]) -> list[Blank]:
    """The blanks that no list fills, each with a label of its own."""
    listed = {listing.section for listing in system.lists}
    blanks = [(section, blank) for section, each in system.blanks.items() for blank in each]
    found: dict[str, Blank] = {}
    for section, blank in blanks:
        if blank.path.split(".")[0] not in listed:
            label = f"{section}: {blank.label.lower()}" if blank.label in found else blank.label
            found[label] = blank._replace(label=label)
    return list(found.values())


class Labels:
    def __init__(self, system: System[Any]) -> None:
        blanks = [blank for each in system.blanks.values() for blank in each]
        self._paths = {"name": "name", f"{system.id}_name": "name", system.id: "name"}
        self._paths |= {slug(name): blank.path for blank in blanks for name in (*blank.also, blank.path)}
        self._paths |= {slug(name): blank.path for blank in totals(system) for name in (blank.label, blank.path)}

    def path(self, label: str) -> str:
        """Where in the sheet its value goes, if it is known. "Current Treasury (BP):" is the Treasury."""
        bare = re.sub(r"^(current|total|(no|number)_of|of)_|_(total|score)$", "", slug(label[:60].partition("(")[0]))
        return self._paths.get(slug(label[:60])) or self._paths.get(bare, "")
