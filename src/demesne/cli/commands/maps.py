"""Looking at the map."""

from demesne.cli.app import AsGm, AsPlayer, Domain, File, Json, app
from demesne.cli.hex_map import show_map
from demesne.cli.output import heading, show_json
from demesne.cli.session import Session
from demesne.errors import Refusal
from demesne.exchange.exports.blocks import the_map


@app.command("map")
def map_command(
    file: File, domain: Domain = "", as_player: AsPlayer = False, as_gm: AsGm = False, as_json: Json = False
) -> None:
    """Show the GM's whole map, with its notes."""
    view = Session(file, domain, as_player=as_player, as_gm=as_gm).view()
    if (block := the_map(view)) is None:
        raise Refusal(f"{view.name} has no map to show yet.")
    if as_json:
        show_json({"layout": block.layout, "hexes": block.hexes, "paths": block.paths, "tokens": block.tokens})
        return
    heading(block.title)
    show_map(block)
