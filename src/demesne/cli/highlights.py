"""Prints the chronicle's highlights."""

from rich.table import Table
from rich.text import Text

from demesne.campaign.views.highlights import Highlight, Highlights
from demesne.cli.output import heading, show, text
from demesne.engine.typed import counted

STYLES = {"event": "bold yellow", "running": "bold yellow", "note": "cyan"}


def show_highlights(story: Highlights, details: bool = False) -> None:
    heading(story.title)
    rows = [(episode.date, episode.highlights) for episode in story.episodes]
    grid = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    grid.add_column(overflow="fold", max_width=28)
    grid.add_column(overflow="fold")
    for label, told in [*rows, ("Still running", story.running)]:
        for place, each in enumerate(told):
            grid.add_row(text(label * (not place), "dim"), _told(each))
            for sentence in (sentence for passage in each.detail for sentence in passage.sentences) if details else ():
                grid.add_row("", text(f"  {sentence.text}", "dim"))
    show(grid if grid.rows else "  Nothing worth retelling.")
    more = [f"And {counted(story.notes_left_out, 'more note')}."] * bool(story.notes_left_out)
    if closing := " ".join([*story.outcome, *more]):
        show("", closing)


def _told(highlight: Highlight) -> Text:
    parts = [
        (highlight.where and f"{highlight.where}:", "dim"),
        (highlight.lead, STYLES.get(highlight.kind, "")),
        (highlight.text, "bold" if highlight.kind == "ending" else ""),
        (highlight.aside and f"({highlight.aside})", "dim"),
        ("(GM only)" * highlight.secret, "red"),
    ]
    return Text(" ").join(text(words, style) for words, style in parts if words)
