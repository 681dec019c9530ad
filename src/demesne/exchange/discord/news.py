"""What a channel is told: only what everyone who reads it may know."""

import itertools
from typing import NamedTuple

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM
from demesne.campaign.ledger import Entry, known_entries, standing
from demesne.campaign.storage import store
from demesne.campaign.views.view import WINDOW
from demesne.engine.state import PLAYERS, STEWARD
from demesne.engine.typed import titled
from demesne.exchange.exports.dialects import DISCORD
from demesne.exchange.exports.edition import Edition, public
from demesne.exchange.exports.telling import told


class Mark(NamedTuple):
    """A place in the ledger. Its time counts too, since a restored backup uses the same ids again."""

    entry: int = 0
    when: str = ""


def finished(campaign: Campaign, after: Mark) -> list[Entry]:
    """The entries since a mark that have finished a turn, oldest first."""
    with store.transaction(campaign.path) as saved:
        fresh = itertools.takewhile(
            lambda entry: entry.id > after.entry or entry.when > after.when, saved.ledger.live()
        )
        return [entry for entry in standing(fresh) if any(line.kind == "summary" for line in entry.lines)][::-1]


def reports(campaign: Campaign, turns: list[int]) -> list[str]:
    edition = Edition(campaign, public(campaign))
    accounts = {account.turn: account for account in edition.accounts(min(turns))} if turns else {}
    name = edition.view.name if len(edition.view.domains) == 1 else ""
    return [told(accounts[turn], DISCORD, name) if turn in accounts else f"**Turn {turn} is over.**" for turn in turns]


def late_notes(campaign: Campaign, after: int, finish: Entry) -> str:
    """Those written since an entry under turns before the one that is finished, whose reports have gone out."""
    between = (entry for entry in campaign.log(since=finish.turn - 1) if entry.note and after < entry.id < finish.id)
    known = known_entries((entry for entry in between if entry.turn < finish.turn), public(campaign).side)
    return "".join(f"{DISCORD.text(line.text)}\n" for entry in known for line in entry.lines)


def awaited(campaign: Campaign) -> str:
    """Whose answer it is, and the question too if it is no secret. Empty if nobody is being asked."""
    reader, lines = public(campaign), []
    for holder in campaign.view().holders():
        view = campaign.view(domain=holder.id)
        if (question := view.question) is None or question.to == STEWARD:
            continue
        who = "the GM" if question.to == GM.side else "the players" if question.to == PLAYERS else titled(question.to)
        who = who if len(view.domains) == 1 or question.to == GM.side else f"{who} ({holder.name})"
        known = campaign.view(reader, holder.id).question
        who = f"the {titled(known.role)}" if known and known.role else who
        what = known.prompt if known else "Orders are due." if question.topic == WINDOW else ""
        when = ", ".join(filter(None, [f"Turn {view.turn + 1}", view.phase]))
        lines.append(f"**{DISCORD.text(f'{when}: waiting for {who}.')}** {DISCORD.text(what)}".strip())
    return "\n".join(dict.fromkeys(lines))
