"""A GM and two players do everything at random. Nothing typed is ever gone, unless its removal was the command."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from PIL import Image

from demesne import (
    GM,
    Act,
    Actor,
    AddPack,
    Answer,
    Approve,
    Commit,
    DeleteNote,
    Draft,
    EditNote,
    ImportMap,
    Note,
    Play,
    Redo,
    Refusal,
    RemovePack,
    Reroll,
    RuleFailure,
    Schedule,
    SetCalendar,
    SetPicture,
    SetValues,
    Shelve,
    Strike,
    Undo,
    Unschedule,
    Unshelve,
)
from tests.conformance.players import random_action
from tests.exchange.map_pictures import saved

STARTS = {"kingdom": "new", "colony": "rivals", "charter": "midgame", "settlement": "rivals", "enterprise": "midgame"}
COMMANDS = 100
# For each system: the command that draws something on the map, and where the state then holds it.
MAPS = {
    "kingdom": (lambda n: Act("chart", {"hex": f"Z{n}", "terrain": "desert"}), lambda s, d: s["domains"][d]["hexes"]),
    "charter": (lambda n: Act("chart", {"hex": f"Z{n}", "terrain": "desert"}), lambda s, d: s["domains"][d]["hexes"]),
    "settlement": (lambda n: Act("chart", {"hex": f"Z{n}", "terrain": "desert"}), lambda s, d: s["land"]),
    "colony": (lambda n: Act("chart", {"hex": f"Z{n}", "terrain": "desert"}), lambda s, d: s["ground"]),
    "enterprise": (lambda n: Act("chart", {"name": f"Z{n}", "uwp": "A788899-C"}), lambda s, d: s["planets"]),
}


class Table:
    def __init__(self, campaign, rng):
        self.campaign, self.rng, self.count = campaign, rng, 0
        self.system, self.domain, side = campaign.view().system, campaign.view().id, campaign.view().owner
        self.people = [GM, GM, Actor("Ann", side), Actor("Pia", side, proposes=True)]
        self.done = {person.name: [] for person in self.people}  # what each command of theirs wrote and removed
        self.first = list(campaign.view().names)  # play can found others

    def writing(self):
        """Everything typed that the campaign holds. An order counts once, whether it waits or has been carried out."""
        view, log = self.campaign.view(), self.campaign.log()
        state, drawn = view.state, MAPS[self.system][1](view.state, self.domain) if self.system in MAPS else ()
        waiting = [view.drafted, *view.shelved.values(), *view.later.values()]
        orders = [order.id for orders in waiting for order in orders] + list({e.order for e in log if e.order})
        assert max(Counter(orders).values(), default=1) == 1
        return {
            *(("order", name) for name in orders),
            *(("note", entry.note.id, entry.note.text) for entry in log if entry.note),
            *(("map", name) for name in drawn if name[0] in "zZ" and name[1:].isdecimal()),
            *(("plot", entry["reminder"], entry["turn"]) for entry in state["plot"].values()),
            ("era", view.calendar()["era"]),
            *([("picture", view.picture.id)] if view.picture else []),
            *(("pack", name) for name in self.campaign.packs()),
            *(
                ("owner", name, each["owner"], each["name"])
                for name, each in state["domains"].items()
                if name in self.first
            ),
        }

    def typing(self, actor):
        """A command that writes, and the sorts of thing that it may remove."""
        rng, view, n = self.rng, self.campaign.view(actor), self.count
        notes = [entry.note.id for entry in self.campaign.log(actor) if entry.note] or [""]
        choices = [
            (Note(f"Note {n}", secret=rng.random() < 0.3), ""),
            (EditNote(rng.choice(notes), f"Edit {n}"), "note"),
            (DeleteNote(rng.choice(notes)), "note"),
            (Strike(rng.choice([order.id for order in view.drafted] or [""])), "order"),
            (Shelve(f"Plan {n}"), ""),
            (Unshelve(next(iter(view.shelved), ""), discard=rng.random() < 0.4), "order"),
        ]
        if rng.random() < 0.45 and (act := random_action(self.campaign.view(self.people[2]).draft().after, rng)):
            return Draft(act.action, act.fields), ""
        if actor == GM and rng.random() < 0.7:
            pack = {"name": f"Pack {n}", "system": self.system, "events": [{"title": f"Omen {n}", "text": "A sign."}]}
            other = self.first[-1]
            choices = [
                (AddPack(pack), ""),
                *[(Schedule(reminder=f"Plot {n}", turn=view.turn + rng.randint(1, 3)), "")] * 2,
                (Unschedule(next((entry.id for entry in view.plot()), "")), "plot"),
                (SetCalendar(era=f"Era {n}"), "era"),
                (RemovePack(next(iter(self.campaign.packs()), "")), "pack"),
                (SetValues({"name": f"Realm {n}"}), "owner"),
                (Approve([order.id for order in view.drafted]), ""),
                *[(SetValues({"owner": f"side {n}"}, domain=other), "owner")] * (other != self.domain),
                *([(MAPS[self.system][0](n), "")] * 2 if self.system in MAPS else []),
                *[(ImportMap([Act("chart", {"hex": f"Z{n}", "terrain": "desert"})]), "")] * bool(view.atlas()),
                *[(SetPicture(saved(Image.new("L", (1, 1), n))), "picture")] * bool(view.atlas()),
            ]
        return rng.choice(choices)

    def playing(self):
        view, rng = self.campaign.view(), self.rng
        asked = view.question and view.question.topic != "window"
        return rng.choice(
            [
                Answer(view.question.default) if asked else Act("done") if view.question else Play(),
                Play(),
                Commit(),
                Play(auto=True),
                Play(2, auto=True),
                Reroll(rng.choice([roll.key for roll in self.campaign.rolls(8)] or [""])),
                Undo(to_turn=max(view.turn - rng.randrange(3), 0)),
            ]
        )

    def step(self):
        self.count += 1
        actor, chance, before = self.rng.choice(self.people), self.rng.random(), self.writing()
        if chance < 0.45:
            command, removable = self.typing(actor)
        elif chance < 0.72:
            actor, command, removable = GM, self.playing(), ""
        else:
            command, removable = self.rng.choice([Undo(), Undo(), Redo()]), ""
        state = self.campaign.view().state
        try:
            self.campaign.apply(command, actor)
        except RuleFailure:
            raise
        except Refusal as refusal:
            assert "damaged" not in str(refusal)  # noqa: PT017 (most commands are not refused)
            assert "no longer be redone" not in str(refusal)  # noqa: PT017
            assert self.writing() == before
            return
        after = self.writing()
        written, gone = after - before, before - after
        if command in (Undo(), Redo()):
            stack = self.done[actor.name]
            assert not (written or gone) or any(
                (gone <= wrote and written <= removed) if command == Undo() else (written <= wrote and gone <= removed)
                for wrote, removed in stack
            ), (command, actor, written, gone)
        else:
            assert {thing[0] for thing in gone} <= {removable}, (command, gone)
            assert chance < 0.45 or not written, (command, written)
            self.done[actor.name].append((written, gone))
        if command == Undo() and actor == GM and self.rng.random() < 0.4:
            self.campaign.apply(Redo())
            assert (self.campaign.view().state, self.writing()) == (state, before)


@pytest.mark.parametrize("system", STARTS)
@pytest.mark.parametrize("seed", [1])
def test_nothing_typed_is_ever_gone_unless_its_removal_was_the_command(start, system, seed):
    table = Table(start(system, example=STARTS[system]), Random(seed))
    for _ in range(COMMANDS):
        table.step()
    before = table.writing()
    with suppress(Refusal):
        table.campaign.apply(Undo(to_turn=start(system, example=STARTS[system]).view().turn))
    assert table.writing() == before
    assert {thing[0] for stack in table.done.values() for wrote, _ in stack for thing in wrote} >= {"order", "note"}
    assert table.campaign.check() == []
