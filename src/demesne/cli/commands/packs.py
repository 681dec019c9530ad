"""Commands for packs of house rules."""

import json
import sys
from typing import Annotated

import typer

from demesne.campaign.campaign import Campaign
from demesne.campaign.commands import GM, AddPack, RemovePack
from demesne.campaign.frozen import FrozenCampaign
from demesne.campaign.views.pack_summary import contents
from demesne.cli.app import AsPlayer, File, Json, Why, app
from demesne.cli.commands.play import run
from demesne.cli.output import clean, heading, show, show_json, table, text
from demesne.errors import lookup
from demesne.exchange.packs import as_yaml, example_packs, read_pack
from demesne.house_rules.schema import schema

Source = Annotated[str, typer.Argument(metavar="PACK", help="A YAML file, or the name of an example.")]


@app.command()
def packs(
    file: File,
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="Print this one as YAML.", show_default=False)] = "",
    as_player: AsPlayer = False,
    as_json: Json = False,
) -> None:
    """List a campaign's house rules, or print one pack."""
    campaign = FrozenCampaign.read(file)
    held = campaign.packs(campaign.player() if as_player else GM if name else campaign.host())
    examples = example_packs(campaign.view().system)
    if name:
        name = lookup(name, dict.fromkeys(examples, "") | {key: pack["name"] for key, pack in held.items()}, "pack")
        if as_json:
            show_json(held.get(name) or campaign.preview_pack(read_pack(name)).pack)
        else:
            _print_file(as_yaml(held[name]) if name in held else examples[name])
    elif as_json:
        show_json({"packs": held, "examples": list(examples)})
    else:
        rows = [[name, pack["name"], contents(pack)] for name, pack in held.items()]
        show(table([], rows) if rows else "This campaign has no house rules.")
        if unused := [name for name in examples if name not in held]:
            show(text(f"Examples that `add-pack` takes by name: {', '.join(unused)}.", "dim"))


@app.command()
def add_pack(file: File, source: Source, why: Why = "", as_json: Json = False) -> None:
    """Copy a pack of house rules into a campaign. It replaces a pack of the same name."""
    run(file, AddPack(read_pack(source), why=why), as_json)


@app.command()
def remove_pack(
    file: File, name: Annotated[str, typer.Argument(metavar="NAME")], why: Why = "", as_json: Json = False
) -> None:
    """Take a pack of house rules out of a campaign. What it has already done stands."""
    run(file, RemovePack(name, why=why), as_json)


@app.command()
def check_pack(file: File, source: Source, as_json: Json = False) -> None:
    """Show how a campaign would understand a pack, without adding it."""
    preview = Campaign(file).preview_pack(read_pack(source))
    if as_json:
        show_json(preview)
        return
    show(f"{preview.pack['name']} can be added: {contents(preview.pack)}.")
    for section in preview.sections:
        heading(section.title)
        show(table([], [[row.name, row.does] for row in section.rows]))
    show(*(text(warning, "yellow") for warning in preview.warnings))


@app.command()
def pack_schema(as_json: Json = False) -> None:
    """Print the JSON Schema of a pack, for an editor."""
    _print_file(json.dumps(schema(), indent=1) + "\n")


def _print_file(content: str) -> None:
    """As UTF-8 whatever the terminal's encoding, since it is meant to be saved."""
    sys.stdout.flush()
    sys.stdout.buffer.write("\n".join(map(clean, content.split("\n"))).encode())
