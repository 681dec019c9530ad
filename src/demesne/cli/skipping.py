"""Lets the steward play many turns, and prints what they came to."""

from demesne.campaign.commands import Play
from demesne.campaign.views.digest import Digest, digest
from demesne.campaign.views.view import View
from demesne.cli.chronicle import Chronicle, show_notices
from demesne.cli.highlights import show_highlights
from demesne.cli.output import heading, show, show_json, table, text
from demesne.cli.session import Session
from demesne.figures.sparklines import sparkline


def skip_ahead(session: Session, command: Play, brief: bool, as_json: bool) -> None:
    report = session.apply(command)
    view = session.view()
    summary = digest(report.entries, view.id, view.stats) if report.entries else None
    story = summary and session.campaign.highlights(
        session.actor, session.domain, since=summary.first_turn, until=summary.last_turn
    )
    if as_json:
        told = {"digest": summary, "highlights": story and story.as_json()}
        show_json(view.as_json() | {"notices": report.notices, "stopped": report.stopped} | told)
        return
    if not brief:
        Chronicle(view).tell(report.entries)
    if summary and story:
        show_highlights(story)
        _show_digest(summary, view)
    show_notices(report)
    if command.until:
        verdict = f"came true in turn {view.turn}, so play stopped" if report.stopped else "did not come true"
        show("", text(f"'{command.until}' {verdict}.", "bold"))


def _show_digest(digest: Digest, view: View) -> None:
    heading(f"{view.name}, turns {digest.first_turn} to {digest.last_turn} in brief")
    rows = [
        [
            view.stat_titles[name],
            f"{values[0]:,} → {values[-1]:,}",
            sparkline(values, width=24),
            f"{min(values):,} to {max(values):,}",
        ]
        for name, values in digest.stats.items()
        if min(values) != max(values) and name in view.headline_stats
    ]
    show(table([], rows) if rows else "  No number moved.")
