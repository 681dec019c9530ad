import logging
import re
import shutil
import socket
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

import demesne
from demesne import Act, Note, Play, Redo, Refusal, Undo
from demesne.exchange.discord import webhook
from demesne.exchange.discord.background import BackgroundPoster
from tests.exchange.mock_discord import TOKEN
from tests.waiting import HANG, until

OK = (200, {}, {})


@pytest.fixture
def campaign(start, mock):
    campaign = start("charter")
    campaign.apply(Play(auto=True))
    demesne.discord(campaign).connect(mock.url)
    return campaign


@pytest.fixture
def channel(campaign):
    return demesne.discord(campaign)


def turns(mock):
    return [int(turn) for post in mock.posts for turn in re.findall(r"(?m)^## .*[Tt]urn (\d+)", post)]


def test_each_turn_since_the_webhook_was_set_is_posted_once_and_in_order(campaign, channel, mock):
    campaign.apply(Play(2, auto=True))
    assert channel.status().unposted == [2, 3]
    assert channel.send() == len(mock.posts)
    assert (channel.send(), turns(mock), channel.status().unposted) == (0, [2, 3], [])
    _, path, headers, body = mock.requests[0]
    assert path.endswith(f"{TOKEN}?wait=true")
    assert re.fullmatch(r"DiscordBot \(.+, .+\)", headers["User-Agent"])
    assert body["allowed_mentions"] == {"parse": []}


def test_a_report_holds_no_secret_and_no_markup_of_a_users(campaign, channel, mock):
    campaign.apply(Note("The spy is Brix.", secret=True))
    campaign.apply(Note("@everyone <@123> ||hidden|| [a](b)"))
    campaign.apply(Play(auto=True))
    channel.send()
    said = "".join(mock.posts)
    assert "Brix" not in said
    assert r"@everyone \<@123\> \|\|hidden\|\| \[a\](b)" in said.replace("\N{ZERO WIDTH SPACE}", "")


def test_whose_answer_is_awaited_is_posted_once(campaign, channel, mock):
    campaign.apply(Play())
    channel.send()
    campaign.apply(Note("Thinking."))
    channel.send()
    assert len(mock.posts) == 1
    assert "waiting for the players" in mock.posts[0]
    assert campaign.view().question.prompt[:20] in mock.posts[0]


def test_the_gms_question_is_not_told(campaign, channel, mock):
    campaign.apply(demesne.BringEvent("Espionage", preview=True))
    channel.send()
    assert mock.posts == ["**Turn 2: waiting for the GM.**"]


def test_rivals_share_only_what_everyone_knows(start, mock):
    campaign = start("rivals")
    channel = demesne.discord(campaign)
    channel.connect(mock.url + "?thread_id=77")
    campaign.apply(Play())
    campaign.apply(Act("raid", {"target": "blue"}, auto=True))
    campaign.apply(Act("done"))
    channel.send()
    assert mock.posts == ["**Turn 1, Orders: waiting for Bob (Blue).** Orders are due."]
    campaign.apply(Play(auto=True))
    channel.send()
    assert "We ride" in str(campaign.log())
    assert "ride" not in mock.posts[1]
    assert "Cattle" not in mock.posts[1]
    assert mock.requests[0][1].endswith("?wait=true&thread_id=77")


def test_an_undone_turn_is_not_posted_and_a_replayed_one_is(campaign, channel, mock):
    for commands, posted in [
        ([Play(auto=True), Undo()], []),
        ([Redo()], [2]),
        ([Undo(), Redo()], [2]),
        ([Undo(), Play(auto=True)], [2, 2]),
    ]:
        for command in commands:
            campaign.apply(command)
        channel.send()
        assert turns(mock) == posted


def test_turns_played_after_a_restore_are_posted(campaign, channel, mock):
    campaign.apply(Play(5, auto=True))
    channel.send()
    second = int(time.time())
    until(lambda: int(time.time()) > second)  # the ledger keeps whole seconds
    assert demesne.restore(campaign.path).turn == 1
    campaign.apply(Play(2, auto=True))
    channel.send()
    assert turns(mock) == [2, 3, 4, 5, 6, 2, 3]


def test_a_long_report_goes_on_from_where_it_failed(campaign, channel, mock):
    for number in range(6):
        campaign.apply(Note(f"Note {number} " + "🐉" * 450))
    campaign.apply(Play(auto=True))
    mock.script = [OK, *[(502, "<html>", {})] * webhook.TRIES]
    with pytest.raises(Refusal, match="status 502"):
        channel.send()
    assert (len(mock.requests), channel.status().unposted) == (1 + webhook.TRIES, [2])
    assert not channel.is_due()  # for a while
    channel.send()
    assert re.findall(r"Note (\d)", "".join(mock.posts)) == list("012345")
    assert channel.status().failure == ""


def test_rate_limits_are_waited_out(campaign, channel, mock):
    campaign.apply(Play(2, auto=True))
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}
    mock.script = [(429, {"retry_after": 0.3}, {}), (200, {}, spent)]
    channel.send()
    first, second, third = (request[0] for request in mock.requests[:3])
    assert (round(second - first, 3), round(third - second, 3), turns(mock)) == (0.3, 0.2, [2, 3])


def test_a_long_pause_is_kept_to_without_waiting_for_it(campaign, channel, mock):
    campaign.apply(Play(auto=True))
    mock.script = [(429, {}, {"Retry-After": "1337"})]
    for why in ("asks for a pause", "1,337 more seconds"):
        with pytest.raises(Refusal, match=why):
            channel.send()
    assert len(mock.requests) == 1


@pytest.mark.parametrize(("status", "code", "why"), [(404, 10015, "no longer knows"), (401, 50027, "token")])
def test_a_dead_webhook_is_left_alone_until_it_is_set_again(campaign, channel, mock, status, code, why):
    campaign.apply(Play(auto=True))
    mock.script = [(status, {"code": code, "message": mock.url}, {})]
    for _ in range(2):
        with pytest.raises(Refusal, match=why) as refusal:
            channel.send()
        assert TOKEN not in str(refusal.value)
    assert len(mock.requests) == 1
    channel.connect(mock.url)
    channel.send()
    assert turns(mock) == [2]


def test_a_redirect_is_not_followed(campaign, channel, mock):
    campaign.apply(Play(auto=True))
    mock.script = [(307, {}, {"Location": mock.url + "2"})]
    with pytest.raises(Refusal, match="status 307"):
        channel.send()
    assert len(mock.requests) == 1


def test_a_turn_can_be_posted_again(campaign, channel, mock):
    channel.send(turn=1)
    assert turns(mock) == [1]
    with pytest.raises(Refusal, match="Turn 5 has not been played"):
        channel.send(turn=5)


def test_the_url_is_in_no_log_copy_or_error(campaign, channel, mock, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    campaign.apply(Play(auto=True))
    channel.send()
    assert TOKEN not in caplog.text + repr((campaign.log(), campaign.view().as_json(), channel.status()))
    assert TOKEN.encode() not in campaign.branch(tmp_path / "branch").path.read_bytes()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        channel.connect(mock.url.replace(str(mock.server_port), str(deaf.getsockname()[1])))
        with pytest.raises(Refusal, match=r"^Not posted: Discord cannot be reached\.$"):
            channel.send(turn=1)
    assert TOKEN.encode() not in campaign.path.read_bytes()


def test_a_copy_of_the_file_does_not_post_to_the_originals_channel(campaign, channel, mock, run):
    shutil.copy(campaign.path, "copy")
    run("turn copy --auto")
    assert (mock.requests, run.json("discord copy")["connected"]) == ([], False)
    campaign.apply(Play(auto=True))
    channel.send()
    assert turns(mock) == [2]


def test_only_a_webhooks_url_is_taken(channel, mock):
    for url in (mock.url.replace("/api/", "/admin/"), mock.url + "/../x", mock.url.replace("http:", "ftp:"), TOKEN):
        with pytest.raises(Refusal, match="not a Discord webhook") as refusal:
            channel.connect(url)
        assert TOKEN not in str(refusal.value)


def test_play_goes_on_while_a_post_hangs_and_nothing_is_posted_twice(campaign, channel, mock):
    poster = BackgroundPoster()
    mock.answering.clear()
    campaign.apply(Play(auto=True))
    poster.notify(campaign.path)
    assert mock.arrived.wait(HANG)
    campaign.apply(Play(auto=True))
    poster.notify(campaign.path)
    with pytest.raises(Refusal, match="on its way"):
        channel.send()
    assert not mock.posts
    mock.answering.set()
    assert poster.wait(HANG)
    assert turns(mock) == [2, 3]


def test_the_command_line_posts_and_says_when_it_could_not(run, mock):
    run("new charter k --seed 1")
    assert TOKEN not in run("discord k", mock.url)
    run("turn k --auto")
    assert turns(mock) == [1]
    mock.script = [(500, {}, {})] * webhook.TRIES
    assert run.json("turn k --auto")["turn"] == 2
    status = run.json("discord k")
    assert (status["unposted"], "status 500" in status["failure"]) == ([2], True)
    assert "Sent" in run("discord k --send")
    assert turns(mock) == [1, 2]
    assert TOKEN not in run("discord", mock.url, exits=2)
    assert run.json("discord k --off")["connected"] is False


@given(st.lists(st.tuples(st.sampled_from(["a", "🐉", " ", "\n", "\\*", "\\\\"]), st.integers(1, 1500)), max_size=8))
def test_any_text_is_split_within_the_limit_and_loses_no_word(stretches):
    text = "".join(piece * times for piece, times in stretches)
    parts = list(webhook.parts(text))
    assert all(part.strip() and len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert not any(re.sub(r"\\.", "", part).endswith("\\") for part in parts)
