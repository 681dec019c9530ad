"""What a side may not know."""

from demesne.systems.enterprise.state import Sector


def hide(sector: Sector, side: str) -> None:
    """Only modifiers can be secret, and the engine hides those."""
