"""The sheet's characters, and what past events have left behind."""

from demesne.engine.fields import names_of
from demesne.engine.form import Form
from demesne.engine.turn import Turn
from demesne.systems.charter.derived.scores import HALF, WHOLE
from demesne.systems.charter.derived.siting import TRADE_BAN
from demesne.systems.charter.events import events
from demesne.systems.charter.events.table import slump
from demesne.systems.charter.moments import for_turns
from demesne.systems.charter.state import NOBODY, SOMEONE, Character, Charter
from demesne.systems.charter.tables import FEATS

LONGEST = 1000  # turns


def read_party(charter: Charter, sheet: Form) -> None:
    for name, entry in sheet["characters"].named_entries():
        given = entry.spread("feats").among({"wisdom": "wis", "feats": "feat"}, "detail of a character called")
        feats = [feat.choice(FEATS, "charter feat") for feat in given["feats"].entries()]
        charter.enlist(Character(name=name, wisdom=given["wisdom"].number(0, -10, 20), feats=feats))
    known = names_of(charter.characters) | {SOMEONE: "", NOBODY: "none"}
    charter.administrator = sheet["administrator"].choice(known, "character", SOMEONE)


def read_troubles(charter: Charter, sheet: Form, turn: Turn) -> None:
    for entry in sheet["problems"].entries():
        name = entry.text()
        with entry.blamed():
            event = events.find(name, charter)
        if not event.course:
            entry.fail(f"{event.title} is no recurring problem. Put what is left of it under `effects`.")
        if charter.running(event.id) and charter.rulings.repeated_problems == "one_copy":
            entry.fail(f"{event.title} is given twice.")
        events.begin(event, charter, turn, age=1)
    for turn.source, entry in sheet["income_losses"].named_entries():
        loss = entry.spread("turns").among(("turns", "half"), "detail of a loss called")
        slump(charter, turn, loss["turns"].number(low=1, high=LONGEST), HALF if loss["half"].flag() else WHOLE)
    if turns := sheet["trade_ban"].number(0, 0, LONGEST):
        turn.source = events.by_id["diplomatic_incident"].title
        for_turns(turn, turns, TRADE_BAN, note="No new Trade Deal")
