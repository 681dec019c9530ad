"""An action half filled in, as a form shows it: each field that can be asked yet, with its options priced."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msgspec import structs

from demesne.engine.actions import Action, Offer, offers
from demesne.engine.fields import Field
from demesne.engine.state import Domain
from demesne.errors import Refusal


class Filled(NamedTuple):
    field: Field
    value: Any  # None while it is empty or wrong
    offers: list[Offer]
    problem: str

    @property
    def wanting(self) -> bool:
        return bool(self.problem) or (self.field.required and self.value is None)


def fill(kind: type[Action[Any]], domain: Domain, typed: Mapping[str, str]) -> Iterator[Filled]:
    """Stops after a choice that is still to be made, since the options of later fields may hang on it."""
    chosen: dict[str, Any] = {}
    for name, field in kind.fields().items():
        text = typed.get(name, "").strip()
        filled = _choice(kind, domain, chosen, field, text) if field.options else _typed(domain, chosen, field, text)
        yield filled
        if filled.value is not None:
            chosen[name] = filled.value
        elif field.required and field.options:
            return
        elif field.required:
            chosen[name] = next(iter(field.trials(domain, chosen)))


def terms(action: Action[Any], domain: Domain) -> Iterator[str]:
    """The fields that were filled in, in words."""
    chosen = structs.asdict(action)
    for name, field in action.fields().items():
        value = chosen[name]
        if not field.required and value == field.default:
            continue
        if field.options:
            yield field.options(domain, chosen).get(value, value).partition(": ")[0]
        else:
            words = ("yes" if value else "no") if field.kind == "flag" else value
            yield value if field.kind == "text" else f"{name.replace('_', ' ')} {words}"


def _choice(kind: type[Action[Any]], domain: Domain, chosen: dict[str, Any], field: Field, text: str) -> Filled:
    """A choice that an earlier field has since ruled out is simply empty again."""
    offered = offers(kind, domain, chosen, field)
    if field.required and len(offered) == 1:
        text = offered[0].id
    return Filled(field, text if any(offer.id == text for offer in offered) else None, offered, "")


def _typed(domain: Domain, chosen: dict[str, Any], field: Field, text: str) -> Filled:
    try:
        return Filled(field, field.read(text, domain, chosen) if text else None, [], "")
    except Refusal as refusal:
        return Filled(field, None, [], str(refusal))
