"""In format 2 a domain remembers which house events have come up. In format 1 only the ledger shows that."""

from demesne.campaign.changes import Document
from demesne.campaign.storage.migrations.restating import restate
from demesne.campaign.storage.store import Store
from demesne.house_rules.model import is_from_pack


def migrate(saved: Store) -> None:
    """What the players have been told of stays known to them, however far play is undone."""
    founded = saved.origin()["state"]["domains"]
    told = [(name, running["event"]) for name, domain in founded.items() for running in domain["events"].values()]
    told += [
        (entry.move.domain, entry.move.rule)
        for entry in reversed(list(saved.ledger.since(0)))
        if entry.move and entry.move.kind == "event" and any(line.kind == "event" for line in entry.lines)
    ]
    met = [(name, event) for name, event in dict.fromkeys(told) if is_from_pack(event)]

    def amend(document: Document) -> None:
        domains = document["state"]["domains"]
        for name, domain in domains.items():
            # In its place among the fields, or the next entry would record the whole domain as changed.
            fields = [field for field in domain.items() if field[0] != "house_events"]
            place = [*domain].index("house_uses") + 1
            fields.insert(place, ("house_events", [event for where, event in met if where == name]))
            domains[name] = dict(fields)

    if met:
        restate(saved, amend)
