"""The public surface, a line for each promise. `python -m tests.surface.listing` adds new lines to `released.txt`."""

import inspect
import io
import json
import re
import shlex
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path

import msgspec
from typer.main import get_command

import demesne
from demesne.campaign.views.view import View
from demesne.cli import app_for
from demesne.web.app import make_app
from demesne.web.library import Library
from demesne.web.site import Site

RELEASED = Path(__file__).with_name("released.txt")
DOCUMENTED = set(re.findall(r"`(\w+)", (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")))
SYSTEMS = ("charter", "colony", "enterprise", "kingdom", "settlement")

# Each is run in turn. After the colon come the keys whose own keys count too.
COMMANDS = """
new kingdom k --seed 1
show k
turn k: question
actions k: offers
do k claim hex=H7
why k economy: parts
turn k --auto -n 2: digest
log k: entries entries.lines
set k treasury=40
undo k
check k
backups k: backups
branch k other
rules: systems
rules kingdom: events actions rulings tunables
roll 2d6
odds 2d6
forecast k -n 2 --runs 2 --workers 1: stats.size outcomes.ended
compare k orders.stance=cautious -n 2 --runs 2 --workers 1: options
read-table table.txt: rows
read-sector sector.tab: worlds
template kingdom lists.xlsx
export k k.json
discord k
packs k
"""
FILES = {"table.txt": "1 Rain\n2 Sun\n", "sector.tab": "Hex\tName\tUWP\tRemarks\n0101\tHome\tA788899-C\tRi\n"}


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        position = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        yield f"python {name}({parameter.name}{position})"
        if parameter.default is not parameter.empty:
            yield f"python {name}({parameter.name}) is optional"


def python():
    for name in demesne.__all__:
        thing = getattr(demesne, name)
        yield f"python {name}"
        if callable(thing) and not (isinstance(thing, type) and issubclass(thing, Exception)):
            yield from parameters(name, thing)
    for kind in (demesne.Campaign, demesne.Forecaster, View):
        for name, member in inspect.getmembers(kind):
            if name in DOCUMENTED:
                yield f"python {kind.__name__}.{name}"
                yield from parameters(f"{kind.__name__}.{name}", member) if inspect.isfunction(member) else ()


def command_line():
    program = get_command(app_for())
    yield from (f"cli {flag}" for each in program.params for flag in each.opts)
    for name, command in program.commands.items():
        yield f"cli {name}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"cli {name} argument {place}" for place, _ in enumerate(arguments, 1))
        yield from (f"cli {name} {flag}" for each in command.params if each not in arguments for flag in each.opts)


def json_keys():
    for name, text in FILES.items():
        Path(name).write_text(text)
    for line in COMMANDS.strip().splitlines():
        command, _, paths = line.partition(": ")
        words = shlex.split(command)
        with redirect_stdout(io.TextIOWrapper(printed := io.BytesIO())) as _kept_open:
            app_for(words[0])([*words, "--json"], standalone_mode=False)
        yield from keys(f"json {words[0]}", json.loads(printed.getvalue()), paths)
    yield from keys("exported", json.loads(Path("k.json").read_bytes()), "")


def keys(prefix, whole, paths):
    for path in ["", *paths.split()]:
        part = whole
        for key in filter(None, path.split(".")):
            part = part[key][0] if isinstance(part[key], list) else part[key]
        yield from (f"{prefix} {f'{path}.{key}'.lstrip('.')}" for key in part)


def routes():
    schema = msgspec.to_builtins(make_app(Site(Library(Path()), "key", "http://127.0.0.1")).openapi_schema.to_schema())
    for path, methods in schema["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)
    for name, shape in schema["components"]["schemas"].items():
        yield from (f"api {name}.{key}" for key in shape.get("properties", ()))


def names_in_rules():
    for system in SYSTEMS:
        rules = demesne.rules(system)
        yield from (f"{system} example {name}" for name in rules["examples"])
        for section in ("stats", "events"):
            yield from (f"{system} {section} {each['id']}" for each in rules[section])
        for ruling in rules["rulings"]:
            yield from (f"{system} ruling {ruling['id']}={option}" for option in ruling["options"])
        for action in rules["actions"]:
            yield f"{system} action {action['id']}"
            yield from (f"{system} action {action['id']} {field['name']}" for field in action["fields"])


def surface():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return {*python(), *command_line(), *json_keys(), *routes(), *names_in_rules()}


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())), encoding="utf-8")
