"""What the system's own actions cost besides their usual price, such as Stone for a Cathedral."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from demesne.engine.actions import Action
from demesne.engine.state import Domain
from demesne.engine.turn import Turn
from demesne.house_rules.amounts import Scope
from demesne.house_rules.model import Price
from demesne.house_rules.names import Names


def number_fields(kind: type[Action[Any]]) -> list[str]:
    return [name for name, field in kind.fields().items() if field.kind == "number"]


def with_prices(names: Names, kind: type[Action[Any]], prices: Sequence[Price]) -> type[Action[Any]]:
    """The same action, but dearer."""
    numbers = number_fields(kind)
    choices = [name for name, field in kind.fields().items() if field.options]

    def bill(action: Action[Any], domain: Domain) -> dict[str, int]:
        scope = Scope(domain, {name: getattr(action, name) or 0 for name in numbers})
        due: dict[str, int] = {}
        for price in prices:
            if not price.what or any(getattr(action, name) == price.what for name in choices):
                due |= names.bill(price, scope)
        return due

    def cost(action: Action[Any], domain: Domain) -> Mapping[str, int]:
        usual = dict(kind.cost(action, domain))
        return usual | {unit: usual.get(unit, 0) + n for unit, n in names.in_units(bill(action, domain)).items()}

    def refusal(action: Action[Any], domain: Domain) -> str | None:
        if reason := kind.refusal(action, domain):
            return reason
        due = bill(action, domain)
        if names.currency in due:
            due[names.currency] += kind.cost(action, domain).get(names.unit, 0)
        return names.shortfall(due, domain)

    def apply(action: Action[Any], domain: Domain, turn: Turn) -> None:
        due = bill(action, domain)
        kind.apply(action, domain, turn)
        names.pay(due, domain, turn)

    namespace = {"__doc__": kind.__doc__, "cost": cost, "refusal": refusal, "apply": apply}
    return msgspec.defstruct(kind.__name__, [], bases=(kind,), namespace=namespace, frozen=True)  # type: ignore[return-value]
