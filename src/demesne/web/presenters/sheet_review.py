"""What the wizard shows of a GM's files: the problems to mend, and what was understood beside what was given."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from demesne.engine.form import LEAVE_OUT, Document, Form
from demesne.engine.kit.checking import LEFT_OUT, NOT_UNDERSTOOD, children, walk
from demesne.engine.state import World
from demesne.engine.system import System
from demesne.engine.typed import titled
from demesne.errors import FileProblems, Problem, Refusal


class Mend(NamedTuple):
    problem: Problem
    places: list[str]  # one correction serves for every place that has the same slip
    correction: str


class Row(NamedTuple):
    place: str
    given: str
    understood: str
    troubled: bool


class Review(NamedTuple):
    mends: list[Mend]
    warnings: list[str]
    sections: dict[str, list[Row]]
    domains: list[tuple[str, dict[str, int]]]  # each name, with the headline figures that it would start with
    leave_out: str = LEAVE_OUT

    @property
    def problems(self) -> int:
        return sum(mend.problem.refuses for mend in self.mends)


def reviewed(system: System[Any], sheet: Document | None, world: World[Any] | None, refusal: Refusal | None) -> Review:
    problems = list(sheet.findings) if sheet is not None else []
    if refusal and not any(problem.refuses for problem in problems):
        problems += refusal.problems if isinstance(refusal, FileProblems) else [Problem("", str(refusal))]
    if sheet is None:
        return Review(_mends(problems, {}), [], {}, [])
    told = set(map(str, problems))
    # After a problem, the rules' warnings may be about what stood in for it.
    warnings = [] if refusal else [warning for warning in sheet.warnings if warning not in told]
    sections: dict[str, list[Row]] = {}
    for key, part in children(sheet):
        if children(part) and not part.trouble:
            sections.setdefault(part.understood_name or titled(key), []).extend(_rows(part))
        else:
            sections.setdefault("Totals", []).append(_row(key, part))
    domains = [
        (domain.name, {stat.title: stat.value(domain) for stat in system.stats if stat.headline})
        for domain in (world.domains.values() if world else ())
    ]
    return Review(_mends(problems, sheet.corrections), warnings, sections, domains)


def _mends(problems: list[Problem], corrections: Mapping[str, str]) -> list[Mend]:
    mends: dict[str, Mend] = {}
    for problem in problems:
        key = problem.key or str(problem)
        mend = mends.setdefault(key, Mend(problem, [], corrections.get(problem.key, "")))
        if problem.place not in (*mend.places, ""):
            mend.places.append(problem.place)
        if problem.refuses and not mend.problem.refuses:
            mends[key] = mend._replace(problem=problem)
    return list(mends.values())


def _rows(section: Form, within: str = "") -> Iterator[Row]:
    """A row for each thing. One that has things of its own, as a settlement has buildings, has a row for each."""
    for key, part in children(section):
        if not part.trouble and any(isinstance(each.value, dict) for _, each in children(part)):
            for name, each in children(part):
                inside = f"{within}{key.strip()} · " if key else within
                yield from _rows(each, inside) if isinstance(each.value, dict) and key else [_row(name, each, inside)]
        else:
            yield _row(key, part, within)


def _row(key: str, form: Form, within: str = "") -> Row:
    troubled = any(node.form.trouble for node in walk(form))
    return Row(form.place, within + _given(key, form), within + _understood(key, form), troubled)


def _given(key: str, form: Form) -> str:
    value = form.value if isinstance(form.value, str) else ", ".join(_given(*child) for child in children(form))
    return _joined(key.strip(), value, form)


def _understood(key: str, form: Form) -> str:
    if form.trouble in (NOT_UNDERSTOOD, LEFT_OUT):
        return f"({form.trouble})"
    if isinstance(form.value, str):
        value = ", ".join(form.understood) or (form.value if form.used else "(not read yet)")
    else:
        value = ", ".join(_understood(*child) for child in children(form))
    return _joined(form.understood_name or key.strip(), value, form)


def _joined(name: str, value: str, form: Form) -> str:
    if not (name and value):
        return name or value
    return f"{name} ({value})" if isinstance(form.value, dict) else f"{name}: {value}"
