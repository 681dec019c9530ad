"""Puts what a spreadsheet says into a sheet that may already say some of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from demesne.engine.form import Form, FormError
from demesne.errors import Problem, slug


@contextmanager
def noting(problems: list[Problem]) -> Iterator[None]:
    """A problem ends only the row that has it."""
    try:
        yield
    except FormError as error:
        problems.append(Problem(error.form.place, error.why))


def like(form: Form, value: str | list[Form] | dict[str, Form] | None) -> Form:
    """A new part for the tree, from the same cell."""
    return Form(value, form.place, form.name, form.warnings)


def find(form: Form, name: str) -> Form | None:
    parts = form.parts()
    if name in parts or len(parts) > 500:  # a system finds twins in so long a list by itself
        return parts.get(name)
    return next((part for key, part in parts.items() if slug(key) == slug(name)), None)


def section(form: Form, name: str, at: Form) -> Form:
    """Made if it is not there, and with its things by name however they were typed."""
    found = _part(form, name, at)
    if not isinstance(found.value, dict):
        found.value = {name: like(entry, entry.value) for name, entry in found.named_entries()}
    return found


def thing(things: Form, name: str, at: Form) -> Form:
    """Made if it is not there. A bare word that was typed for it cannot be joined with details."""
    found = _part(things, name, at)
    if not isinstance(found.value, dict | None):
        at.fail(f"'{name}' is given twice: here, and in {found.place}.")
    found.value = found.value or {}
    return found


def _part(form: Form, name: str, at: Form) -> Form:
    part = find(form, name)
    return form.parts().setdefault(name, Form({}, at.place, f"'{name}'", at.warnings)) if part is None else part


def put(form: Form, name: str, part: Form, *, agreeing: bool = False) -> None:
    held = find(form, name)
    if held is None:
        form.parts()[name] = part
    elif not (agreeing and isinstance(held.value, str) and held.value.casefold() == str(part.value).casefold()):
        part.fail(f"'{name}' is given twice: here, and in {held.place}.")
