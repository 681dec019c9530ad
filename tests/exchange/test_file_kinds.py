"""Bytes become the text that was typed, and a file of the wrong kind is called what it is."""

import gzip
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import demesne
from demesne import Refusal
from demesne.exchange.sources import Source
from demesne.web.context.campaign_folder import CampaignFolder
from tests.exchange.files import text, zipped


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from(["1 £2", "2 Café", "3–4 “Søn”", "Três", "5 ½ × 2", "\n", " "]), min_size=1).map("".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_text_is_read_as_it_was_typed(words, encoding):
    assert Source("t.txt", words.encode(encoding)).text == words


def picture(kind):
    file = io.BytesIO()
    Image.new("RGB", (2, 2)).save(file, kind)
    return file.getvalue()


WRONG = [
    *(("a picture", Source("t.csv", picture(kind))) for kind in ("png", "jpeg", "gif", "bmp", "tiff", "webp")),
    ("a picture", Source("large.png", picture("png") + bytes(2_000_000))),
    ("a picture", text('<?xml version="1.0"?>\n<svg>\n<text>1 Rain</text>\n</svg>', "map.svg")),
    ("a PDF", Source("book.pdf", b"%PDF-1.4\n1 0 obj\n2 0 obj")),
    ("a rich text document", Source("notes.txt", rb"{\rtf1\ansi 1 Rain\par}")),
    ("a Word document", zipped("notes.docx", {"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"})),
    ("an archive", zipped("all.zip", {"omens.txt": "1 Rain"})),
    ("an archive", Source("all.tar.gz", gzip.compress(b"1 Rain"))),
    ("a Worldographer map", Source("realm.wxx", gzip.compress("<map/>".encode("utf-16")))),
    ("a Text Mapper map", text('0101 forest\n0102 hill "Grey Top"\n0201 lake\n0101-0201 river', "realm.txt")),
    ("a Text Mapper map", text("include gnomeyland.txt\n1010 swamp", "realm.txt")),
    ("a Text Mapper map", text("# From nought\n0000 Forest\n0001 Hills\n0100 Lake", "realm.txt")),
    ("a Text Mapper map", text("1412 swamp\n14.113 tower", "realm.txt")),
    ("not a text file", Source("song.mp3", b"ID3\x04\0\0" + bytes(range(256)))),
]


@pytest.mark.parametrize(("kind", "source"), WRONG, ids=[source.name for _, source in WRONG])
def test_a_file_of_the_wrong_kind_is_called_what_it_is_wherever_it_comes_in(start, tmp_path, kind, source):
    (path := tmp_path / source.name).write_bytes(source.data)
    campaign = start("charter")
    for give in (
        demesne.read_table,
        demesne.read_pack,
        lambda path: demesne.read_file("sector", path),
        lambda path: demesne.examine(campaign, path, "table" * kind.endswith(" map")),
        lambda path: demesne.new("kingdom", tmp_path / "new.demesne", sheet=path),
    ):
        with pytest.raises(Refusal, match=f"{source.name} is {kind}"):
            give(path)


def test_a_picture_is_not_taken_for_a_campaign(tmp_path):
    with pytest.raises(Refusal, match="is a picture, and not a Demesne campaign"):
        demesne.import_campaign(tmp_path / "new.demesne", Source("map.png", picture("png")))
    with pytest.raises(Refusal, match="is a picture, and not a Demesne campaign"):
        CampaignFolder(tmp_path).take_in("map.png", picture("png"))


def test_a_campaign_is_not_taken_for_a_table(start, tmp_path):
    campaign = start("charter")
    demesne.export(campaign, tmp_path / "out.json")
    with pytest.raises(Refusal, match="is a Demesne campaign"):
        demesne.read_table(campaign.path)
    with pytest.raises(Refusal, match="is a whole campaign"):
        demesne.read_table(tmp_path / "out.json")


@pytest.mark.parametrize("table", ["0001 rain\n0002 snow", "001-500 rain\n501-1000 snow", "01-50 rain\n51-00 snow"])
def test_a_table_in_small_letters_is_no_map(table):
    assert [row.text for row in demesne.read_table(text(table)).rows] == ["rain", "snow"]


@pytest.mark.parametrize("table", ["0001 forest\n0002 hills", "0001-0500 forest\n0501 lake\n0502-1000 hills"])
def test_nor_is_a_table_of_terrains(table):
    assert demesne.read_table(text(table)).rows[0].text == "forest"


def test_showing_a_campaign_loads_no_html_library(start):
    code = "import sys, demesne.cli as c\ntry: c.main()\nfinally: print('bs4' in sys.modules, file=sys.stderr)"
    run = subprocess.run([sys.executable, "-c", code, "show", start("charter").path], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "False\n")
