"""House rules: the campaign's packs, and the form in which a GM writes one."""

import re
from typing import Any, Literal

from litestar import Response, Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery
from msgspec import inspect

from demesne.campaign.commands import AddPack
from demesne.campaign.pack_summary import contents, summary
from demesne.engine.form import Form
from demesne.engine.packs.adopting import LEFTOVERS, packs_of
from demesne.engine.packs.amending import amended
from demesne.engine.packs.model import HouseAction, HouseEvent, Pack, Routine
from demesne.engine.packs.shapes import shape_of
from demesne.errors import Refusal, lookup, slug
from demesne.exchange.packs import as_yaml, example_packs, parse_pack
from demesne.exchange.text import decoded
from demesne.web.drawing import Page, page, table_page
from demesne.web.pack_form import Control, PackForm
from demesne.web.posted import Done, Posted
from demesne.web.visits import Visit, gm_only

HERE, OURS, ROOT = "house_rules", "Our house rules", "rule"
# The form takes one rule at a time, or else all the rest of a pack.
Section = Literal["events", "actions", "every_turn", "changes"]
KINDS = {"events": HouseEvent, "actions": HouseAction, "every_turn": Routine, "changes": Pack}
CHANGES = ("catalogue", "rules", "formulas", "weights", "without", "dice", "text")


@get(f"/{HERE}", sync_to_thread=True)
def packs(visit: NamedDependency[Visit]) -> Page:
    situation = visit.campaign._situation(visit.actor, visit.domain)
    held = {pack.id: summary(situation.system, pack) for pack in packs_of(situation.world)}
    examples = {name: text for name, text in example_packs(visit.view.system).items() if name not in held}
    about = {name: parse_pack(text, name) for name, text in examples.items()}
    leftovers = situation.world.packs.get(LEFTOVERS.id)
    return table_page(HERE, visit, packs=held, examples=about, leftovers=leftovers, contents=contents)


@get(f"/{HERE}/download", sync_to_thread=True)
def download(visit: NamedDependency[Visit], pack: FromQuery[str]) -> Response[str]:
    held = visit.campaign.packs()
    name = lookup(pack, list(held), "pack")
    disposition = f'attachment; filename="{re.sub("[^a-z0-9]+", "_", name)}.yaml"'
    return Response(as_yaml(held[name]), media_type="text/yaml", headers={"content-disposition": disposition})


@post(f"/{HERE}/add", sync_to_thread=True, status_code=200)
def add(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    form = _sent(visit, posted)
    if posted.text("preview"):
        return Done(panel=page("panels/pack", summary=visit.campaign.preview_pack(form), contents=contents).content)
    return Done(_added(visit, form))


def _sent(visit: Visit, posted: Posted) -> Form:
    if example := posted.text("example"):
        examples = example_packs(visit.view.system)
        return parse_pack(examples[lookup(example, list(examples), "example")], example)
    if upload := posted.file("file"):
        return parse_pack(decoded(upload[1], upload[0]), upload[0])
    if not posted.text("text"):
        raise Refusal("Choose a file, or paste a pack.")
    return parse_pack(decoded(posted.text("text").encode(), "The pasted pack"), "The pasted pack")


def _added(visit: Visit, pack: object) -> list[str]:
    report = visit.apply(AddPack(pack))
    return [*(line.text for entry in report.entries[:1] for line in entry.lines), *report.notices]


class Editor:
    """One section of one pack. `item` is the id of the rule that is being changed, if it is not a new one."""

    def __init__(self, visit: Visit, name: str, section: str, item: str) -> None:
        situation = visit.campaign._situation(visit.actor, visit.domain)
        self.section, self.item, self.held = lookup(section, list(KINDS), "section"), item, visit.campaign.packs()
        self.pack = self.held.get(slug(name)) or {"name": name, "system": situation.system.id}
        earlier = packs_of(situation.world)[: [*self.held, slug(name)].index(slug(name))]
        own = {Pack(name).id_of(event["title"]): event["title"] for event in self.pack.get("events", ())}
        self.form = PackForm(amended(situation.system.original or situation.system, earlier), own)
        self.shape: inspect.StructType = shape_of(KINDS[self.section])  # type: ignore[assignment]
        if self.section == "changes":
            fields = {field.name: field for field in self.shape.fields}
            self.shape = inspect.StructType(Pack, tuple(fields[name] for name in CHANGES))

    @classmethod
    def of(cls, visit: Visit, posted: Posted) -> "Editor":
        return cls(visit, posted.text("pack") or OURS, posted.text("section"), posted.text("item"))

    def saved(self) -> Any:
        rules = {slug(rule["title"]): rule for rule in self.pack.get(self.section, ())}
        data = rules[lookup(self.item, list(rules), "rule")] if self.item else {}
        return self.form.draft(self.shape, self.pack if self.section == "changes" else data)

    def typed(self, posted: Posted, edit: str = "") -> Any:
        inputs = {f"{ROOT}.{name}": text for name, text in posted.under(ROOT).items()}
        return self.form.posted(self.shape, ROOT, inputs | {"edit": edit})

    def controls(self, draft: Any) -> Control:
        return self.form.control(self.shape, ROOT, draft)

    def pack_with(self, rule: dict[str, Any] | None) -> dict[str, Any]:
        if self.section == "changes":
            return {name: part for name, part in self.pack.items() if name not in CHANGES} | (rule or {})
        rules = [rule if slug(old["title"]) == self.item else old for old in self.pack.get(self.section, ())]
        return self.pack | {self.section: [each for each in (rules if self.item else [*rules, rule]) if each]}


@get(f"/{HERE}/write", sync_to_thread=True)
def write(
    visit: NamedDependency[Visit], section: FromQuery[Section], pack: FromQuery[str] = "", item: FromQuery[str] = ""
) -> Page:
    editor = Editor(visit, pack or OURS, section, item)
    return page("pack_editor", visit=visit, editor=editor, controls=editor.controls(editor.saved()))


@post(f"/{HERE}/redraw", sync_to_thread=True, status_code=200)
def redraw(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Page:
    editor = Editor.of(visit, posted)
    return page("panels/pack_controls", controls=editor.controls(editor.typed(posted, posted.text("edit"))))


@post(f"/{HERE}/save", sync_to_thread=True, status_code=200)
def save(visit: NamedDependency[Visit], posted: NamedDependency[Posted]) -> Done:
    editor = Editor.of(visit, posted)
    pack = editor.pack_with(None if posted.text("delete") else editor.form.finished(editor.shape, editor.typed(posted)))
    try:
        return Done(_added(visit, pack), visit.url(HERE))
    except Refusal as refusal:
        raise Refusal(re.sub(r"^The pack(?:, at (\S+))?: ", _where, str(refusal))) from None


def _where(found: re.Match[str]) -> str:
    """A place in the pack as a place in the form: `events.3.do.2.failure` is `Steps › 2 › failure`."""
    path = re.sub(r"^(events|actions|every_turn)\.\d+\.?", "", found[1] or "").split(".")
    return " › ".join("steps" if name == "do" else name for name in path).capitalize() + ": " if any(path) else ""


ROUTES = [Router("/", route_handlers=[packs, download, add, write, redraw, save], guards=[gm_only])]
