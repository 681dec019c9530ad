"""Lets the steward play many turns, and prints what they came to."""

from demesne.campaign.commands import Play
from demesne.campaign.views.digest import Digest, digest
from demesne.campaign.views.view import View
from demesne.cli.chronicle import Chronicle, show_notices
from demesne.cli.output import heading, show, show_json, table, text
from demesne.cli.session import Session
from demesne.figures.sparklines import sparkline


def skip_ahead(session: Session, command: Play, brief: bool, as_json: bool) -> None:
    report = session.apply(command)
    view = session.view()
    summary = digest(report.entries, view.id, view.stats) if report.entries else None
    if as_json:
        show_json(view.as_json() | {"notices": report.notices, "stopped": report.stopped, "digest": summary})
        return
    if not brief:
        Chronicle(view).tell(report.entries)
    if summary:
        _show_digest(summary, view)
    show_notices(report)
    if command.until:
        verdict = f"came true in turn {view.turn}, so play stopped" if report.stopped else "did not come true"
        show("", text(f"'{command.until}' {verdict}.", "bold"))


def _show_digest(digest: Digest, view: View) -> None:
    dates = f"{view.date_of(digest.first_turn)} to {view.date_of(digest.last_turn)}"
    heading(f"{view.name}, turns {digest.first_turn} to {digest.last_turn} in brief ({dates})")
    rows = [
        [
            view.stat_titles[name],
            f"{values[0]:,} → {values[-1]:,}",
            sparkline(values, width=24),
            f"{min(values):,} to {max(values):,}",
        ]
        for name, values in digest.stats.items()
        if min(values) != max(values)
    ]
    show(table([], rows) if rows else "  No number moved.")
    events = "; ".join(f"{title} ({', '.join(map(str, turns))})" for title, turns in digest.events.items())
    show(table([], [["Events", events or "None."], *([["Ended", view.ended]] if view.ended else [])]))
