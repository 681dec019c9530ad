"""Text Mapper and Worldographer files become the GM's map."""

import gzip

import pytest

import demesne
from demesne import Act, ImportMap, Play, Redo, Refusal, Undo
from demesne.exchange.maps import worldographer
from demesne.exchange.sources import Source
from tests.exchange.files import text
from tests.exchange.map_files import VALE, at, wxx


@pytest.fixture
def blank(start):
    return start("kingdom", example="blank")


def take(campaign, source, **options):
    preview = demesne.examine(campaign, source, **options)
    campaign.apply(preview.command)
    return preview


def hexes(campaign):
    return {hex.name: hex for hex in campaign.view().atlas().hexes}


def paths(campaign):
    return [(path.kind, " ".join(path.hexes), path.name) for path in campaign.view().atlas().paths]


def test_text_mapper_gives_terrain_names_and_paths_in_its_own_numbering(blank):
    take(blank, text(VALE, "vale.txt"))
    found = hexes(blank)
    terrains = {"0101": "forest", "0102": "hills", "0103": "marsh", "0201": "plains", "0202": "mountains"}
    assert {name: found[name].terrain for name in terrains} == terrains
    assert (found["0101"].place, found["0201"].place, found["0201"].note) == ("Hangman's Oak", "Bree", "village")
    assert found["0202"].features == ["ruin"]
    assert found["-0101"].terrain == "water"
    assert paths(blank) == [("river", "0101 0102 0103", "Slow Water"), ("road", "0201 0202", "")]
    assert "river" in found["0102"].features
    assert "Hangman" not in str(blank.view(blank.player()).as_json()) + str(blank.log(blank.player()))


def test_every_line_is_used_or_named_and_an_include_is_never_followed(blank, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more.txt").write_text("0909 desert")
    more = (
        'include more.txt\nforest attributes fill="green"\nhere be dragons\n010101 desert\n0101-0103\n0101-0102 canyon'
    )
    warnings = " ".join(take(blank, text(f"0101 forest\n0102 lake\n{more}", "vale.txt")).warnings)
    named = [
        "3: an include is never",
        "4: drawing styles",
        "5: neither",
        "6: on another level",
        "7: a path",
        "'canyon'",
    ]
    assert [part for part in named if part not in warnings] == []
    assert {name: hex.terrain for name, hex in hexes(blank).items()} == {"0101": "forest", "0102": "water"}


@pytest.mark.parametrize(
    "saved",
    [
        VALE.replace("\n", "\r\n").encode("utf-8-sig"),
        VALE.replace(' "', " “").replace('"', "”").encode("cp1252"),
        VALE.replace("\n", " \t\n\n  ").replace("forest", "Forest").encode("utf-16"),
    ],
    ids=["windows", "word", "untidy"],
)
def test_text_as_people_save_it_reads_the_same(blank, saved):
    clean = demesne.examine(blank, text(VALE, "vale.txt")).command
    assert demesne.examine(blank, Source("vale.txt", saved)).command == clean


def test_what_a_word_becomes_is_shown_and_can_be_changed(blank, start):
    vale = text(VALE, "vale.txt")
    assert ["fir-forest", "1 hex", "forest"] in demesne.examine(blank, vale).shown.rows
    take(blank, vale, terrains={"Fir Forest": "jungle", "village": "free city", "trail": "nothing"})
    assert (hexes(blank)["0101"].terrain, hexes(blank)["0201"].features) == ("jungle", ["free_city"])
    assert [kind for kind, *_ in paths(blank)] == ["river"]
    for wrong, why in (({"fir-forst": "jungle"}, "Did you mean 'fir-forest'"), ({"river": "desert"}, "for 'river'")):
        with pytest.raises(Refusal, match=why):
            demesne.examine(blank, vale, terrains=wrong)
    take(charter := start("charter", example="blank"), vale)
    assert [hexes(charter)[name].terrain for name in ("0102", "0202", "-0101")] == ["hill", "mountain", "aquatic"]
    with pytest.raises(Refusal, match="is a hex map, which the enterprise rules have no use for"):
        demesne.examine(start("enterprise"), vale)


def test_it_is_one_undo(blank):
    before = blank.view().state
    take(blank, text(VALE, "vale.txt"))
    after = blank.view().state
    blank.apply(Undo())
    assert blank.view().state == before
    blank.apply(Redo())
    assert (blank.view().state, blank.check()) == (after, [])


@pytest.mark.parametrize("system", ["kingdom", "charter"])
def test_over_a_game_in_progress_it_brings_its_numbering_and_survives_going_back(start, system):
    campaign = start(system, example="new")
    campaign.apply(Act("chart", {"hex": "A1", "note": "Owls."}))
    campaign.apply(Play(3, auto=True))
    held = {f"{hex.column:02}{hex.row:02}" for hex in hexes(campaign).values() if hex.standing == "held"}
    lines = [f"{column:02}{row:02} plains" for column in range(1, 13) for row in range(1, 13)]
    preview = take(campaign, text("\n".join([*lines, '0101 tower "Oak"']), "vale.txt"))
    assert any("Every hex is renamed" in warning for warning in preview.warnings)
    assert {name for name, hex in hexes(campaign).items() if hex.standing == "held"} == held
    campaign.apply(Undo(to_turn=0))
    found = hexes(campaign)
    assert (found["0101"].place, found["0101"].note, found["1212"].terrain) == ("Oak", "Owls.; tower", "plains")
    assert campaign.check() == []


def test_a_map_whose_other_columns_sit_lower_cuts_no_held_hex_off(start):
    campaign = start("kingdom", example="midgame")
    layout = campaign.view().atlas().layout
    assert any("its 03.07 is D8 here" in warning for warning in take(campaign, wxx()).warnings)
    assert campaign.view().atlas().layout == layout
    assert [hexes(campaign)[name].terrain for name in ("A1", "A2", "B1")] == ["forest", "water", "hills"]


def test_an_import_can_only_draw(blank):
    with pytest.raises(Refusal, match="no action on the map"):
        blank.apply(ImportMap([Act("claim", {"hex": "A1"})]))


@pytest.mark.parametrize("rows", [False, True])
def test_worldographer_gives_its_hexes_labels_secrets_and_lines(blank, rows):
    inside = f"""
    <features>
      <feature type="Classic/Building Ruins"><location {at(1, 1, rows)}/><label>Old <![CDATA[<Keep>]]></label></feature>
      <feature type="Dragon" isGMOnly="true"><location {at(2, 0, rows)}/><label>Smok</label></feature>
      <feature type="Tower"><location {at(9, 9, rows)}/></feature>
    </features>
    <labels><label mapLayer="Plots"><location {at(0, 1, rows)}/>Ambush</label></labels>
    <notes><note {at(0, 0, rows)} title="Well"><notetext><![CDATA[<b>Cursed</b> &amp; deep]]></notetext></note></notes>
    <shapes>
      <shape type="Path" tags="river"><p type="m" {at(0, 0, rows)}/><p {at(0, 2, rows)}/></shape>
      <shape type="Path" tags="road" isGMOnly="true"><p {at(1, 0, rows)}/><p {at(2, 0, rows)}/></shape>
      <shape type="Oval"/>
    </shapes><weather/>"""
    warnings = " ".join(take(blank, wxx(inside, rows=rows)).warnings)
    found, layout = hexes(blank), blank.view().atlas().layout
    assert (layout.tops, layout.shifted) == ("pointed" if rows else "flat", "odd")
    assert [found[name].terrain for name in ("00.00", "00.01", "01.00", "02.02")] == ["forest", "water", "hills", ""]
    assert (found["01.01"].place, found["01.01"].features) == ("Old <Keep>", ["ruin"])
    secrets = {name: hex.secret for name, hex in found.items() if hex.secret}
    assert secrets == {"02.00": "Dragon; Smok", "00.01": "Ambush", "00.00": "Well: Cursed & deep"}
    assert not any(found[name].place or found[name].note for name in secrets)
    assert paths(blank) == [("river", "00.00 00.01 00.02", "")]
    assert [part for part in ("'Tower'", "1 shape", "'weather'", "'GM-only road'") if part not in warnings] == []


def test_worldographers_own_numbers_carry_over(blank):
    numbering = 'numberFirstCol="1" numberFirstRow="5" numberOrder="ROW_COL" numberSeparator=""'
    take(blank, wxx(numbering=numbering, name="saved again.gz"))
    assert [hexes(blank)[name].terrain for name in ("0501", "0601", "0502")] == ["forest", "water", "hills"]
    # The file's second column sits lower, so its top hex touches both of these.
    assert {"0501", "0601"} <= set(blank.view().atlas().layout.beside("0502"))


BAD = {
    "cannot be read as a Worldographer map: Compressed file ended": wxx().data[:-30],
    "declares a document type": gzip.compress(b'<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>'),
    "unpacks to more than": gzip.compress(bytes(2_000_001)),
    "more than 1,000 parts": wxx("<a/>" * 1_000).data,
    "mismatched tag: line": wxx("<labels>").data,
    "has no hexes": gzip.compress(b"<map/>"),
    "the x of a <location> is 'NaN'": wxx('<labels><label><location x="NaN"/>Here</label></labels>').data,
    "has 5,004 hexes": wxx(columns=["0\n" * 1_668] * 3).data,
}


@pytest.mark.parametrize("why", BAD)
def test_a_file_that_is_damaged_or_too_large_is_refused(blank, monkeypatch, why):
    monkeypatch.setattr(worldographer, "LARGEST_XML", 2_000_000)
    monkeypatch.setattr(worldographer, "MOST_ELEMENTS", 1_000)
    with pytest.raises(Refusal, match=f"vale.wxx .*{why}"):
        demesne.examine(blank, Source("vale.wxx", BAD[why]))
