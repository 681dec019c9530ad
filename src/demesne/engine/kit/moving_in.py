"""Sections that the sheet of a game in progress can have, whatever its rule system."""

from collections.abc import Callable

from demesne.engine.form import Form
from demesne.engine.kit.scopes import confined
from demesne.engine.state import EVERYONE, GM, Moment
from demesne.engine.turn import Turn


def read_effects(form: Form, turn: Turn, after: Callable[[int], Moment]) -> None:
    """Named modifiers and reminders for the turn's domain. `after` says when one that has so many turns left ends."""
    known = turn.system.targets
    for name, entry in form.named_entries():
        scoped = {key: "" for key in entry.parts() if key.partition(":")[0] in known}
        effect = entry.among({**known, **scoped, "turns": "", "secret": "", "note": ""}, "stat")
        turns, audience = effect["turns"].number_if_given(low=1), GM if effect["secret"].flag() else EVERYONE
        turn.source, until = name, after(turns) if turns else None
        targets = [target for target in effect.parts() if target in known or target in scoped]
        for target in targets:
            stat, _, place = target.partition(":")
            with effect[target].blamed():
                where = confined(turn.domain, stat, place)
            turn.affect(where, effect[target].number(), until=until, to=audience)
        if effect["note"] or not targets:
            turn.remind(effect["note"].text(name), until=until, to=audience)
