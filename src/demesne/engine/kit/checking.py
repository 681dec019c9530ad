"""Finds all the problems in a form at once, with a reader that stops at the first.

The part that was blamed is corrected, substituted or removed, and the reader runs again. So no system needs code to
recover from an error, and nothing read from a form that has a problem is ever kept.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from demesne.engine.form import LEAVE_OUT, Document, Form, FormError
from demesne.errors import FileProblems, Problem, Refusal, slug

T = TypeVar("T")

MOST_PROBLEMS = 200
MOST_REREAD = 200_000  # values, over all the runs after a problem
NOT_UNDERSTOOD, LEFT_OUT = "not understood", "left out"


class Node(NamedTuple):
    form: Form
    key: str  # empty in a list
    parent: "Node | None"


def walk(form: Form, key: str = "", parent: Node | None = None) -> Iterator[Node]:
    yield (node := Node(form, key, parent))
    for name, part in children(form):
        yield from walk(part, name, node)


def children(form: Form) -> list[tuple[str, Form]]:
    if isinstance(form.value, dict):
        return list(form.value.items())
    return [("", entry) for entry in form.value] if isinstance(form.value, list) else []


def unused(form: Form, key: str = "") -> Iterator[tuple[str, Form]]:
    """The largest parts that no reader asked for."""
    if form.used:
        for name, part in children(form):
            yield from unused(part, name)
    elif form.value:
        yield key, form


def checked(form: Form, read: Callable[[], T], *, name_unused: bool = False) -> T:
    """What `read` makes of the form, or else `FileProblems`. Each call of `read` must start afresh."""
    document = form if isinstance(form, Document) else Document(None, form.place)
    earlier, document.problems = document.problems, []
    check = _Check(form, document.corrections, list(earlier))
    try:
        result = check.run(read)
        for key, part in unused(form) if name_unused else ():
            part.trouble = LEFT_OUT
            part.warn(f"'{key or part.value}' has no use here, and is left out.")
    finally:
        check.restore()
        document.problems, document.findings = earlier, _in_order(check.problems)
    form.warnings += map(str, document.findings)
    return result


def _in_order(problems: list[Problem]) -> list[Problem]:
    """By file and row, and once each, since a column of ticks has the same problem in every row."""

    def position(problem: Problem) -> str:
        place = re.sub(r"cell ([A-Z]+)(\d+)$", r"row \2 \1", problem.place)
        return re.sub(r"\d+", lambda digits: digits[0].zfill(9), place) or "\uffff"

    return sorted({str(problem): problem for problem in problems}.values(), key=position)


class _Check:
    def __init__(self, root: Form, corrections: Mapping[str, str], problems: list[Problem]) -> None:
        self.root, self.corrections, self.problems = root, corrections, problems
        self.before: list[tuple[Form, Any]] = []
        self.corrected: set[tuple[int, str]] = set()
        self.guessed: set[tuple[int, str]] = set()
        self.substituted: set[int] = set()
        self.invalid: set[int] = set()  # the parts with a problem in them, of which more complaints prove nothing
        self.removed: set[str] = set()  # names that other parts may refer to

    @property
    def refusals(self) -> int:
        return len({problem.key or str(problem) for problem in self.problems if problem.refuses})

    def run(self, read: Callable[[], T]) -> T:
        warned, reread = len(self.root.warnings), 0
        for node in walk(self.root):
            node.form.trouble = ""
        while True:
            nodes = list(walk(self.root))
            for form, _, _ in nodes:
                form.used, form.understood, form.understood_name = False, [], ""
            del self.root.warnings[warned:]
            try:
                result = read()
            except FormError as error:
                if not all(self.recover(*each) for each in _alike(error, nodes)):
                    break
            except Refusal:
                if not self.refusals:
                    raise
                break
            else:
                if not self.refusals:
                    return result
                break
            reread += len(nodes) * bool(self.refusals)
            if self.refusals >= MOST_PROBLEMS or reread > MOST_REREAD:
                self.problems.append(Problem("", "There may be more problems after these."))
                break
        # A label that was nearly right may be why something is missing.
        raise FileProblems([problem for problem in _in_order(self.problems) if problem.refuses or problem.likely])

    def recover(self, error: FormError, node: Node) -> bool:
        """Note the problem, and change the tree so that the next run gets further. False if nothing can."""
        form, unknown = error.form, error.unknown
        problem, mark = _problem(error), (id(node.form), form.missing or (unknown.typed if unknown else form.piece))
        correction = "" if mark in self.corrected else self.corrections.get(problem.key, "")
        if correction not in ("", LEAVE_OUT) and self.retype(node, error, correction):
            self.corrected.add(mark)
            self.problems.append(replace(problem, why=f"{_given(error)} is taken as '{correction}'.", refuses=False))
            return True
        if node.parent and not form.missing and (node.form.optional or correction == LEAVE_OUT):
            self.problems.append(replace(problem, why=_left_out(error), refuses=False))
            piece = "" if node.form.optional else form.piece
            node.form.trouble = LEFT_OUT * (not piece)
            return self.remove(node, piece)
        if not (self.follows(error, node, mark) and self.refusals):
            self.problems.append(problem)
        if node.parent and not form.missing:
            node.form.trouble = NOT_UNDERSTOOD
        guess = unknown.likely if unknown else error.stand_in
        is_retyped = bool(guess) and mark not in self.guessed and self.retype(node, error, guess)
        self.guessed.add(mark)
        if is_retyped and unknown:
            return True
        above: Node | None = node
        while above:
            self.invalid.add(id(above.form))
            above = above.parent
        if is_retyped:
            self.substituted.add(
                id(dict(children(node.form)).get(form.missing, node.form) if form.missing else node.form)
            )
            return True
        if not unknown:
            names = [node.key, *(part.value for _, part in children(node.form))]
            self.removed |= {slug(name) for name in names if isinstance(name, str)}
        return self.remove(node, form.piece)

    def follows(self, error: FormError, node: Node, mark: tuple[int, str]) -> bool:
        """Whether it may only be the result of getting past an earlier problem."""
        if id(node.form) in self.substituted:
            return True
        if error.unknown:
            return mark in self.guessed or slug(error.unknown.typed) in self.removed
        if error.stand_in:
            was_there = any(form is node.form and _has(value, error.form.missing) for form, value in self.before)
            return (
                mark in self.guessed or was_there or any(part.trouble and not part for _, part in children(node.form))
            )
        return id(node.form) in self.invalid or error.form.says(*self.removed)

    def retype(self, node: Node, error: FormError, text: str) -> bool:
        form, blamed = node.form, error.form
        if blamed.missing:
            if not isinstance(form.value, dict | None) or blamed.origin is not form:
                return False
            kept = {key: part for key, part in children(form) if slug(key) != blamed.missing}
            return self.change(form, kept | {blamed.missing: Form(text, form.place, blamed.name, form.warnings)})
        typed = error.unknown.typed if error.unknown else str(blamed.value)
        if error.unknown and node.parent and typed in node.key and not (blamed.piece or blamed.value == typed):
            siblings, name = dict(children(node.parent.form)), node.key.replace(typed, text)
            while name in siblings:
                name += " "  # the reader says whether two of a name add up or clash
            return self.change(node.parent.form, {name if p is form else key: p for key, p in siblings.items()})
        for part in (form, *(part for key, part in children(form) if slug(key) == "name")):
            if isinstance(part.value, str) and typed in part.value:
                pieces = _pieces(part.value) if blamed.piece else [part.value]
                place = pieces.index(blamed.piece) if blamed.piece in pieces else 0
                pieces[place] = pieces[place].replace(typed, text, 1)
                return self.change(part, ", ".join(pieces))
        return False

    def remove(self, node: Node, piece: str) -> bool:
        pieces = _pieces(node.form.value) if isinstance(node.form.value, str) else []
        if piece in pieces:
            pieces.remove(piece)
            return self.change(node.form, ", ".join(pieces) or None)
        if node.parent is None:
            return False
        parent, node.form.used = node.parent.form, False
        rest = [(key, part) for key, part in children(parent) if part is not node.form]
        return self.change(parent, dict(rest) if isinstance(parent.value, dict) else [part for _, part in rest])

    def change(self, form: Form, value: Any) -> bool:
        self.before.append((form, form.value))
        form.value = value
        return True

    def restore(self) -> None:
        for form, value in reversed(self.before):
            form.value = value


def _alike(error: FormError, nodes: list[Node]) -> Iterator[tuple[FormError, Node]]:
    """A word that is unknown in one row of a list is unknown in the rest, which saves a run for each."""

    def column(node: Node) -> object:
        section = node.parent and node.parent.parent
        return node.key, node.form.name, node.form.value, id(section and section.form)

    node = _blamed(error.form, nodes)
    is_word = error.unknown and not node.key and node.form.value == error.unknown.typed
    twins = [each for each in nodes if each is not node and column(each) == column(node)] if is_word else []
    yield error, node
    yield from ((FormError(twin.form, error.why, error.unknown), twin) for twin in twins)


def _blamed(form: Form, nodes: list[Node]) -> Node:
    """A reader may have made a form of its own, which only its place ties to the tree."""
    source = form.source
    found = [node for node in nodes if node.form is source] or [n for n in nodes[1:] if n.form.place == form.place]
    return next((node for node in found if form.value in (node.key, node.form.value)), (found or nodes)[0])


def _problem(error: FormError) -> Problem:
    if unknown := error.unknown:
        key = unknown.typed.strip()
        return Problem(error.form.place, error.why, key, unknown.choices, unknown.likely, brief=unknown.brief)
    return Problem(error.form.place, error.why, f"{error.form.place}: {error.form.name}" * bool(error.stand_in))


def _given(error: FormError) -> str:
    return f"'{error.unknown.typed.strip()}'" if error.unknown else error.form.name


def _left_out(error: FormError) -> str:
    if not error.unknown:
        return f"{error.why} It is left out."
    likely = error.unknown.likely
    return f"{_given(error)} is not understood, and is left out." + f" Did you mean '{likely}'?" * bool(likely)


def _has(value: Any, name: str) -> bool:
    return isinstance(value, dict) and any(slug(key) == name and part for key, part in value.items())


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in text.split(",")]
