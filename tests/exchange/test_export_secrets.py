"""Two campaigns that differ only in secrets give the players the same bytes, whatever is exported."""

import json
import re
import shutil
from pathlib import Path

import pytest

import demesne
from demesne import GM, Act, AddModifier, AddPack, BringEvent, Note, Play, Refusal
from demesne.exchange.exports import KINDS, POSTS, Edition, encode, public
from tests.web.conftest import served, table

__all__ = ["served", "table"]

MARK = "Xyzzy"
SECRET_SECTION = re.compile(r'(?s)<section class="secret" id="secret-\w{16}">.*?</section>')
GNOMES = "glimmerwick"
# An example, the domain whose players read, and the secrets that only this system has.
GAMES = {
    "kingdom": ("kingdom", "midgame", "", [Act("chart", {"hex": "P14", "terrain": "marsh", "features": "ruin"})]),
    "charter": ("charter", "midgame", "", [Act("chart", {"hex": "Z30", "terrain": "desert"})]),
    "colony": ("colony", "settled", "", [Act("add_site", {"name": MARK, "distance": 3, "hidden": True})]),
    "colony-rivals": (
        "colony",
        "rivals",
        "port_perseverance",
        [Act("orders", {"keep_treasure": 77}, domain="fort_oranje")],
    ),
    "settlement-rivals": (
        "settlement",
        "rivals",
        "emberdeep",
        [
            Act("threaten", {"attacker": "gnawpit", "attack": "invade"}),
            Act("orders", {"stance": "conqueror"}, domain=GNOMES),
            Act("raid", {"target": "emberdeep"}, domain=GNOMES),
        ],
    ),
    "enterprise": ("enterprise", "midgame", "", []),
    "plugin": ("rivals", "three", "blue", [Act("raid", {"target": "blue"}, auto=True)]),
}


@pytest.fixture(scope="module", params=GAMES)
def twins(request, tmp_path_factory):
    """A campaign in its second turn, a copy to which every kind of secret is added, and the readers' domain."""
    system, example, domain, own_secrets = GAMES[request.param]
    folder, rules = tmp_path_factory.mktemp("twins"), demesne.rules(system)
    plain = demesne.new(system, folder / "plain", example=example, seed=1)
    plain.apply(Play(auto=True))
    plain.apply(Note("All is quiet."))
    if domain:
        plain.apply(Play())
    secretive = demesne.Campaign(shutil.copy(plain.path, folder / "secretive"))
    house_event = {"title": f"{MARK} rises", "text": f"{MARK} is here.", "do": "end"}
    for command in [
        Note(f"{MARK} did it.", secret=True),
        *(AddModifier(each["id"], 3, MARK, secret=True, why=MARK, domain=domain) for each in rules["modifiers"][:2]),
        *own_secrets,
        AddPack({"name": f"{MARK}'s plots", "events": [house_event]}),
        BringEvent(house_event["title"], preview=True, domain=domain),
    ]:
        secretive.apply(command)
    return plain, secretive, domain


def exported(campaign, kind, actor, domain=""):
    try:
        return encode(Edition(campaign, actor, domain), kind)
    except Refusal as refusal:
        if "has no map" not in str(refusal):
            raise


def without_secret_sections(journal):
    tree = json.loads(journal)
    for page in tree["pages"]:
        page["text"]["content"] = SECRET_SECTION.sub("", page["text"]["content"])
    return tree


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "png"])  # which is made from the SVG
def test_the_players_edition_is_the_same_whatever_the_secrets(twins, kind):
    plain, secretive, domain = twins
    reader = plain.player(domain)
    assert exported(secretive, kind, reader, domain) == exported(plain, kind, reader, domain)
    if kind not in (*POSTS, "map"):  # a post tells the turn before
        assert exported(secretive, kind, GM) != exported(plain, kind, GM)


def test_outside_its_secret_sections_the_gms_journal_is_the_players(twins, tmp_path):
    plain, secretive, domain = twins
    played_on = secretive.branch(tmp_path / "on")
    played_on.apply(Play(auto=True))
    played_on.apply(Note(f"{MARK} again.", secret=True))
    for chosen in {"", domain}:
        for campaign, known in ((secretive, plain), (played_on, played_on)):
            journal = exported(campaign, "journal", GM, chosen)
            assert MARK.encode() in journal
            players = exported(known, "journal", public(known, chosen), chosen)
            assert without_secret_sections(journal) == json.loads(players)


def test_the_gms_journal_loses_nothing_to_the_secrecy(start):
    glen = start("rivals")
    for command in (Play(), Act("raid", {"target": "blue"}, auto=True), AddModifier("might", 3, MARK, secret=True)):
        glen.apply(command)
    journal = exported(glen, "journal", GM)
    told = [b"We ride against blue", b"Sheet of Blue", b"Sheet of Grey", b"<td>Might</td><td>4</td>"]
    assert all(words in journal for words in told)
    assert not any(words in json.dumps(without_secret_sections(journal)).encode() for words in told)


@pytest.mark.parametrize("kind", POSTS)
def test_a_post_is_what_all_the_players_know_unless_the_gm_asks(table, run, kind):
    game, path = table("rivals"), Path("post")
    for command in (Play(), Note(MARK, secret=True), Act("raid", {"target": "blue"}, auto=True), Play(auto=True)):
        game.campaign.apply(command)

    def in_python(**options):
        demesne.export(game.campaign, path, kind, **options)
        return path.read_text(encoding="utf-8")

    def in_the_terminal(*flags):
        run("export", game.campaign.path, "post", "--as", kind, *flags)
        return path.read_text(encoding="utf-8")

    def in_the_browser(**query):
        return game.gm.get("export", params={"kind": kind, **query}).text

    usual, gms = in_python(), in_python(actor=GM)
    assert usual == in_the_terminal() == in_the_browser() == in_the_browser(edition="player")
    assert gms == in_the_terminal("--gm") == in_the_browser(edition="gm")
    assert [(MARK in post, "We ride" in post) for post in (usual, gms)] == [(False, False), (True, True)]
    assert "We ride against blue" in in_the_terminal("--domain", "red")
