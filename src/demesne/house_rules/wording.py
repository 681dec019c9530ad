"""A pack's steps in a few sentences, for the GM's preview and the reference."""

import re
from collections.abc import Iterable, Mapping

from demesne.engine.typed import listed, titled
from demesne.house_rules import script
from demesne.house_rules.names import Names
from demesne.house_rules.script import RANDOM, Step


class Wording:
    def __init__(self, names: Names, events: Mapping[str, str]) -> None:
        self.names, self.events = names, events

    def sentences(self, steps: Iterable[Step]) -> str:
        return " ".join(f"{words[0].upper()}{words[1:]}." for words in map(self._step, steps) if words)

    def clause(self, steps: Iterable[Step]) -> str:
        return ", ".join(filter(None, map(self._step, steps)))

    def _branches(self, lead: str, branches: Iterable[tuple[str, Iterable[Step]]], idle: str | None = None) -> str:
        """`idle` is what to say if no branch does anything, where that is not just the lead."""
        worded = [f"{label}: {words}".removeprefix(": ") for label, steps in branches if (words := self.clause(steps))]
        return f"{lead} ({'; '.join(worded)})" if worded else lead if idle is None else idle

    def amounts(self, amounts: Mapping[str, str]) -> str:
        return listed(f"{self.names.titles.get(name, name)} {_signed(text)}" for name, text in amounts.items())

    def _step(self, step: Step) -> str:
        match step:
            case script.Change():
                return self.amounts(step.change)
            case script.Modifier():
                return f"{'secretly, ' * step.secret}{self.amounts(step.modifier)} {self._lasting(step)}"
            case script.Let():
                return listed(f"let {name} be {text}" for name, text in step.let.items())
            case script.Deed():
                deed = self.names.vocabulary.deeds.get(step.deed)
                return (deed.words if deed else step.deed) + (f": {titled(step.what)}" if step.what else "")
            case script.Event():
                return f"{'another event' if step.event == RANDOM else self.events.get(step.event, step.event)} follows"
            case script.Note():
                return step.note.rstrip(".")
            case script.Gm():
                return "the GM applies any changes"
            case script.End():
                return "it ends" * step.end
        return self._branching(step)

    def _branching(self, step: Step) -> str:
        match step:
            case script.Check():
                checks = listed(name if step.dc else titled(name) for name in step.check)
                lead = f"check {checks}" + (f" at {_signed(step.bonus)}" if step.bonus else "")
                lead += f" against {step.dc}" if step.dc else ""
                labels = (
                    f"success by {step.margin}",
                    "success",
                    "partial success",
                    "failure",
                    f"failure by {step.margin}",
                )
                rows = step.triumph, step.success, step.partial, step.failure, step.disaster
                return self._branches(lead, zip(labels, rows, strict=True))
            case script.Choose():
                options = (self._branches(each.option + self._price(each), [("", each.do)]) for each in step.options)
                return f"{'the GM chooses' if step.by == 'gm' else 'choose'}: {listed(options, 'or')}"
            case script.Roll():
                return self._branches(f"roll {step.roll}", step.rows.items())
            case script.If():
                return self._branches(f"if {step.condition}", [("", step.then), ("otherwise", step.otherwise)], "")
            case script.Repeat():
                return f"{step.repeat} times: {self.clause(step.do)}"
        return ""

    def _price(self, option: script.Option) -> str:
        return f" for {price}" if (price := self.names.price_in_words(option)) else ""

    def _lasting(self, step: script.Modifier) -> str:
        ends = [
            f"for {step.turns} turn{'s' * (step.turns != '1')}" * bool(step.turns),
            f"until {self.names.points.get(step.until)}" * bool(step.until),
            "until used" * step.once,
            "while it lasts" * step.meanwhile,
        ]
        return " ".join(filter(None, ends)) or "for good"


def _signed(amount: str) -> str:
    if amount[0] in "+-−–":
        return amount
    return f"+({amount})" if re.search(r"[+-]", amount) else f"+{amount}"
