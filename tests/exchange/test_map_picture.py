"""The picture under the map: how it is kept, and who gets which of its pixels."""

import io
import json

import pytest
from PIL import Image

import demesne
from demesne import GM, Act, Play, Redo, Refusal, RemovePicture, SetPicture, Undo
from demesne.campaign.map_picture import Anchor, fitted
from demesne.campaign.storage import pictures
from demesne.engine.kit.hexes import Layout
from demesne.figures.backdrop import backdrop_of
from tests.exchange.map_pictures import BLUE, LINED_UP, RED, centre, colours, saved, secret_picture


@pytest.fixture
def realm(start):
    campaign = start("kingdom", example="new")
    campaign.apply(SetPicture(secret_picture(campaign), LINED_UP))
    return campaign


def seen(campaign, actor=GM):
    backdrop = backdrop_of(campaign, campaign.view(actor))
    return backdrop and backdrop.webp()


def test_the_players_get_no_pixel_from_outside_what_they_have_explored(realm):
    assert colours(seen(realm)) >= {RED, BLUE}
    assert colours(seen(realm, realm.player())) == {BLUE}
    realm.apply(Act("chart", {"hex": "K9", "terrain": "plains"}))
    assert colours(seen(realm, realm.player())) == {BLUE}
    realm.apply(Act("chart", {"hex": "K9", "explored": True}))
    assert RED in colours(seen(realm, realm.player()))
    realm.apply(Undo())
    assert colours(seen(realm, realm.player())) == {BLUE}


def test_the_players_part_is_the_same_whatever_lies_beyond(realm):
    before, image = seen(realm, realm.player()), Image.open(io.BytesIO(secret_picture(realm)))
    beyond = image.getchannel("R").convert("1")
    image.paste(Image.radial_gradient("L").resize(image.size).convert("RGB"), mask=beyond)
    realm.apply(SetPicture(saved(image), LINED_UP))
    assert seen(realm, realm.player()) == before


def test_a_picture_that_is_not_lined_up_is_shown_to_no_player(realm):
    realm.apply(SetPicture(saved(Image.new("RGB", (800, 700), RED))))
    assert seen(realm, realm.player()) is None
    realm.apply(SetPicture(hexes=LINED_UP))
    assert colours(seen(realm, realm.player())) == {RED}


def test_it_is_writing_which_can_be_undone_replaced_and_removed(start):
    campaign = start("kingdom", example="new")
    campaign.apply(Play(auto=True))
    state = campaign.view().state
    campaign.apply(SetPicture(secret_picture(campaign), LINED_UP))
    first = seen(campaign)
    assert campaign.view().state == state
    campaign.apply(Undo(to_turn=0))
    assert seen(campaign) == first
    campaign.apply(SetPicture(saved(Image.new("RGB", (800, 700), BLUE), "JPEG"), LINED_UP))
    campaign.apply(RemovePicture())
    assert seen(campaign) is None
    campaign.apply(Undo())
    assert colours(seen(campaign)) == {BLUE}
    campaign.apply(Undo())
    assert seen(campaign) == first
    campaign.apply(Redo())
    assert colours(seen(campaign)) == {BLUE}
    assert campaign.check() == []


def test_it_travels_with_the_campaign_but_not_in_the_players_json(realm, tmp_path):
    demesne.export(realm, tmp_path / "gm.json")
    demesne.export(realm, tmp_path / "players.json", actor=realm.player())
    copies = [realm.branch(tmp_path / "branch"), demesne.import_campaign(tmp_path / "again", tmp_path / "gm.json")]
    copies += [demesne.Campaign(demesne.backups(realm.path)[0].path)]
    assert [seen(copy) for copy in copies] == [seen(realm)] * 3
    players = (tmp_path / "players.json").read_text()
    assert "UklGR" not in players  # how WebP begins, in base 64
    assert realm.view().picture.id not in players
    whole = json.loads((tmp_path / "gm.json").read_text()) | {"pictures": ["PHN2Zz4="]}
    (tmp_path / "bad.json").write_text(json.dumps(whole))
    with pytest.raises(Refusal, match="picture is damaged"):
        demesne.import_campaign(tmp_path / "bad", tmp_path / "bad.json")


def test_a_command_does_not_write_it_again(realm):
    def row():
        with realm.reading() as store:
            return list(store.read("aside", "name LIKE 'picture %'"))  # a row that is replaced gets a new number

    before = row()
    realm.apply(Play(auto=True))
    realm.apply(SetPicture(hexes={"A1": centre(1, 1), "K9": centre(11, 9)}))
    assert row() == before


def test_old_pictures_make_room_but_never_the_one_that_an_undo_needs(realm, monkeypatch):
    monkeypatch.setattr(pictures, "ROOM", 0)
    for colour in (BLUE, RED):
        realm.apply(SetPicture(saved(Image.new("RGB", (800, 700), colour)), LINED_UP))
    realm.apply(Undo())
    assert colours(seen(realm)) == {BLUE}
    realm.apply(Undo())
    assert seen(realm) is None


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_only_its_pixels_are_kept_and_upright(kind):
    image, exif = Image.new("RGB", (40, 20), BLUE), Image.Exif()
    exif.update({0x0112: 6, 0x010E: "the lich is in K9"})
    encoded = pictures.encoded(saved(image, kind, exif=exif) + b"<script>", "map")
    assert (encoded.width, encoded.height) == Image.open(io.BytesIO(encoded.data)).size == (20, 40)
    assert b"lich" not in encoded.data
    assert b"<script>" not in encoded.data


def test_a_large_picture_is_kept_smaller_and_still_counted_in_its_own_pixels(start, monkeypatch):
    monkeypatch.setattr(pictures, "LONGEST_SIDE", 400)
    campaign = start("kingdom", example="new")
    campaign.apply(SetPicture(secret_picture(campaign), LINED_UP))
    assert Image.open(io.BytesIO(seen(campaign))).size == (400, 350)
    assert colours(seen(campaign, campaign.player())) == {BLUE}


def test_sixteen_bit_grey_stays_grey():
    encoded = pictures.encoded(saved(Image.new("I;16", (8, 8), 0x8000)), "scan.png")
    assert abs(pictures.opened(encoded.data).getpixel((4, 4))[0] - 128) < 4


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (SetPicture(b"<svg/>", source="map.svg"), "map.svg is not a PNG, JPEG or WebP"),
        (SetPicture(saved(Image.new("RGB", (9, 9)), "GIF")), "is not a PNG"),
        (SetPicture(saved(Image.effect_mandelbrot((99, 99), (-2, -1, 1, 1), 9))[:200]), "is damaged"),
        (SetPicture(saved(Image.new("1", (9_000, 8_000)))), "more than 64 million pixels"),
        (SetPicture(hexes={"A1": (5, 5)}), "two different hexes"),
        (SetPicture(hexes={"A1": (5, 5), "a01": (90, 90)}), "two different hexes"),
        (SetPicture(hexes={"A1": (5, 5), "K9": (900, 5)}), "off the picture's 800 by 700"),
        (SetPicture(hexes={"K9": centre(1, 1), "A1": centre(11, 9)}), "K9 and A1 cannot lie there"),
        (SetPicture(hexes={"A1": (5, 5), "A200": (5, 205)}), "more than 10,000 hexes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_will_not_do_is_refused_and_changes_nothing(realm, command, why):
    before = realm.view().picture
    with pytest.raises(Refusal, match=why):
        realm.apply(command)
    assert realm.view().picture == before


def test_only_the_gm_lays_a_picture_and_only_under_a_map(realm, start):
    with pytest.raises(Refusal, match="Only the GM"):
        realm.apply(SetPicture(hexes=LINED_UP), realm.player())
    with pytest.raises(Refusal, match="no hex map"):
        start("enterprise").apply(SetPicture(b"x"))


def test_two_hexes_place_all_the_others():
    # Pointed hexes 100 wide, in rows 80 apart, with the odd rows further right.
    fit = fitted(Layout("pointed", "odd"), (Anchor(0, 0, 50, 60), Anchor(6, 5, 700, 460)))
    assert fit.centre((2, 1)) == pytest.approx((300, 140))
    assert fit.corners((0, 0))[1] == pytest.approx((50, 60 + 80 * 2 / 3))
    # Two in one column say nothing of the width, so the hexes are regular.
    fit = fitted(Layout(), (Anchor(1, 1, 50, 50), Anchor(1, 5, 50, 450)))
    assert fit.centre((2, 1)) == pytest.approx((136.6, 100), abs=0.1)


def test_a_picture_outlasts_a_new_numbering_but_is_hidden_on_a_grid_that_it_does_not_fit(realm):
    before = seen(realm, realm.player())
    realm.apply(Act("set_grid", {"numbering": "0307"}))
    assert seen(realm, realm.player()) == before
    assert "hidden until you line it up again" in realm.apply(Act("set_grid", {"shifted": "odd"})).notices[-1]
    assert seen(realm, realm.player()) is None
    realm.apply(Undo())
    assert seen(realm, realm.player()) == before
