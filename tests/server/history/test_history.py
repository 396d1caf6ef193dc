"""What a player can find again: games, tables, records, and the check of each deal."""

import html
import json
import re

import httpx
import pytest
from websockets.sync.client import connect

from allfours import Game, Record
from allfours.bots import create
from allfours.core.rules import Rules
from allfours.core.rules.presets import PRESETS
from allfours.history.games import PAGE
from allfours.present.replay.scenes import open_scenes
from allfours.present.shared.visit import MAX_FORM
from allfours.server.base import limits
from tests.serving import PATIENCE, Player
from tests.support import DATA

RECORD = (DATA / "seven-up.txt").read_text(encoding="utf-8")


def words(player, path):
    main = re.search(r"<main>.*</main>", player.http.get(path).text, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def listed(player, path="/"):
    return set(re.findall(r'href="/t/(\w+)"', player.http.get(path).text))


def post(player, path, **form):
    answer = player.http.post(path, data=form)
    assert answer.status_code == 303, re.findall("data-problem>(.*)<", answer.text)
    return answer.headers["location"]


@pytest.mark.parametrize("freed_by_host", [False, True])
def test_a_seat_left_to_a_bot_is_neither_in_play_nor_won(server, freed_by_host):
    host = Player(server).open("friends", players=4, sides=2, target=3)
    partner = Player(server).join(host.table_id).do("sit", seat=2)
    host.start()
    if freed_by_host:
        host.do("free", seat=2)
    else:
        partner.do("resign", game=1)
    for _ in ("during the game", "after it"):
        shown = words(partner, "/history")
        assert re.search("All Fours Games won – .* 1 left to a bot", shown)
        assert shown.count("Bot took over") == 1
        assert "In play" not in shown + words(partner, "/")
        assert listed(partner) == {host.table_id}
        host.play_out()
    assert partner.http.get(f"/games/{host.latest['game']['id']}").is_success
    assert re.search(r"Games won [01] of 1 \(.*(Won|Lost) \d+ : \d+", words(host, "/history"))


def test_the_front_page_leads_to_every_game_in_play_and_every_table(server):
    player, friend = Player(server), Player(server).open("friends")
    club = player.open("friends").start().do("abandon", game=1).table_id
    player.join(friend.table_id).do("sit", seat=1).do("free", seat=1)
    games = {player.open().start().table_id for _ in range(5)}
    empty = {
        post(player, "/tables", game="pitch", **{"with": "friends"}).removeprefix("/t/")
        for _ in range(PAGE)
    }
    assert listed(player) >= {club, *games}
    assert "?page=1" in player.http.get("/").text
    assert listed(player) | listed(player, "/?page=1") == {club, friend.table_id, *games, *empty}
    assert listed(Player(server).join(club)) == set()


def test_play_with_friends_goes_back_to_a_table_that_is_still_empty(server):
    host, friends = Player(server), {"with": "friends"}
    first = post(host, "/tables", reuse="yes", **friends)
    assert post(host, "/tables", reuse="yes", **friends) == first
    assert post(host, "/tables", game="all-fours", reuse="yes", **friends) == first
    Player(server).join(first.removeprefix("/t/")).do("sit", seat=1)
    second = post(host, "/tables", reuse="yes", **friends)
    other_rules = post(host, "/tables", game="pitch", reuse="yes", **friends)
    from_the_form = post(host, "/tables", game="pitch", **friends)
    assert len({first, second, other_rules, from_the_form}) == 4


def test_each_game_keeps_the_house_rules_last_used_with_it(server):
    player = Player(server)
    post(player, "/tables", game="trinidad", kick="tobago", level="casual")
    assert "with 1 house rule, 4 players, casual bots, expert partner." in words(player, "/")
    post(player, "/tables", game="pitch")
    assert "Pitch, 4 players, beginner bots." in words(player, "/")
    assert 'href="/new?game=trinidad&amp;kick=tobago"' in player.http.get("/").text
    assert server.table(post(player, "/tables").removeprefix("/t/")).info.setup.game == "pitch"


def test_one_tap_deals_a_game_as_it_was_last_played_and_the_players_own_comes_first(server):
    def starts():
        return re.findall(r'name="start" value="(.*?)"', player.http.get("/").text)

    def tapped(game):
        table = post(player, "/tables", start=game, game="pitch", reuse="yes")
        return server.table(table.removeprefix("/t/")).info

    player = Player(server)
    assert starts() == ["trinidad", "setback", "ten-point"]
    post(player, "/tables", game="setback", target=11, level="casual")
    assert starts() == ["setback", "trinidad", "ten-point"]
    info = tapped("ten-point")
    assert (info.setup.rules, info.solo) == (Rules.preset("ten-point"), True)
    assert (info.setup.level, info.setup.partner) == ("casual", "expert")
    assert tapped("setback").setup.rules == Rules.preset("setback", target=11)
    post(player, "/tables", game="pidro")
    assert starts() == ["pidro", "trinidad", "setback", "ten-point"]
    assert player.http.post("/tables", data={"start": "whist"}).status_code == 400


def test_kept_house_rules_are_listed_but_for_those_that_cannot_be_played(server):
    player = Player(server)
    kept = [["<Nan’s> & co", "game=smear&kitty=2"], ["Broken", "game=smear&smudge=true"], "?", [1]]
    items = [{"collection": "houseRules", "name": f"+{n}", "value": v} for n, v in enumerate(kept)]
    assert player.http.post("/saved", json=items).is_success
    assert "Your house rules <Nan’s> & co Smear, 4 players, to 52 Get" in words(player, "/")
    link = re.search(r'href="(/new[^"]*name=[^"]*)"', player.http.get("/").text)[1]
    assert words(player, html.unescape(link)).startswith("<Nan’s> & co")


@pytest.mark.parametrize("path", ["/", "/new", "/rules"])
def test_every_game_is_listed_with_its_family_its_place_and_its_line(server, path):
    shown = words(Player(server), path)
    for preset in PRESETS.values():
        family = shown.partition(f"The {preset.family} family")[2]
        place = family.partition(preset.played_in.removeprefix("the "))[2]
        assert f"{preset.title} {preset.summary}" in place


def test_a_game_against_bots_is_put_away_without_a_loss(server):
    player = Player(server).open().start()
    path, first = f"/t/{player.table_id}/put-away", player.latest["game"]["id"]
    assert Player(server).http.post(path, data={"game": first}).status_code == 404
    post(player, path, game=first)
    assert listed(player) == set()
    assert "Abandoned" in words(player, "/history")
    assert "Games won" not in words(player, "/history")
    player.sync()
    player.start()
    post(player, path, game=first)
    assert player.sync()["game"]["live"]


def test_a_game_with_a_friend_is_not_put_away_from_the_front_page(server):
    host = Player(server).open("friends")
    Player(server).join(host.table_id).do("sit", seat=1)
    form = {"game": host.start().latest["game"]["id"]}
    assert "Put away" not in words(host, "/")
    assert host.http.post(f"/t/{host.table_id}/put-away", data=form).status_code == 400
    assert host.sync()["game"]["live"]


def test_a_record_is_kept_once_and_deleted_only_by_whoever_opened_it(server):
    player, stranger = Player(server), Player(server)
    game = post(player, "/games", record=RECORD)
    assert post(player, "/games", record=RECORD.replace("\n", "\r\n")) == game
    assert words(player, "/history").count("Opened") == 1
    theirs = post(stranger, "/games", record=RECORD)
    post(stranger, f"{game}/delete")
    assert player.http.get(game).is_success
    for _ in range(2):
        assert post(player, f"{game}/delete") == "/history"
    assert player.http.get(game).status_code == 404
    assert stranger.http.get(theirs).is_success


def test_a_played_game_is_not_opened_again_nor_deleted(server):
    player = Player(server).open().start().do("resign", game=1)
    game = f"/games/{player.latest['game']['id']}"
    assert post(player, "/games", record=player.http.get(f"{game}/record").text) == game
    post(player, f"{game}/delete")
    assert player.http.get(game).is_success


def test_a_record_in_another_encoding_is_refused_with_that_cause(server):
    garbled = RECORD.encode("cp1252").decode(errors="replace")
    answer = Player(server).http.post("/games", data={"record": garbled})
    assert (answer.status_code, "UTF-8" in answer.text) == (422, True)


def test_records_and_links_have_allowances_of_their_own(server):
    player, junk = Player(server), "x" * (MAX_FORM + 1)
    for path, allowance in (("/games", limits.RECORDS), ("/device/link", limits.LINKS)):
        answers = [player.http.post(path, content=junk) for _ in range(int(allowance.burst) + 3)]
        assert answers[-4].status_code != 429
        assert allowance.refusal in answers[-1].text
    post(player, "/tables")


def test_a_browser_that_blocks_cookies_is_told_so(server):
    for path in ("/tables", "/games", "/device", "/device/link", "/saved"):
        answer = httpx.post(server.url + path, headers={"Origin": server.url}, trust_env=False)
        assert (answer.status_code, "Allow cookies" in answer.text) == (400, True)
    url = f"ws://127.0.0.1:{server.port}/t/{Player(server).open('friends').table_id}/socket"
    with connect(url, origin=server.url, proxy=None) as socket:
        assert "Allow cookies" in json.loads(socket.recv(PATIENCE))["message"]


def test_a_finished_game_has_its_check_and_a_record_without_a_proof_says_so(server):
    player = Player(server).open().start()
    check = f"/games/{player.latest['game']['id']}/check"
    assert player.http.get(check).status_code == 404
    secret = player.do("resign", game=1).latest["game"]["proof"]["secret"]
    assert secret in player.http.get(check).text
    assert Player(server).http.get(check).status_code == 404
    for path in ("/history", check.removesuffix("/check")):
        assert f'href="{check}"' in player.http.get(path).text
    assert "has no proof" in words(player, post(player, "/games", record=RECORD) + "/check")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_replay_shows_every_trick_complete_and_uncovered(preset):
    game, bot = Game(Rules.preset(preset, target=5), seed=1), create("casual", 1)
    while game.to_act is not None:
        game.play(bot.choose(game.view(game.to_act)))
    record = Record.parse(str(game.record))
    for number, deal in enumerate(record.deals, start=1):
        scenes = open_scenes(record, number, 0)
        beats = [beat for scene in scenes for beat in scene["beats"]]
        played = [beat["card"] for beat in beats if beat["kind"] == "play"]
        complete = [each for each in scenes if "trick" in [beat["kind"] for beat in each["beats"]]]
        assert [play["card"] for scene in complete for play in scene["trick"]] == played
        assert played == list(deal.actions[len(deal.actions) - len(played) :])
        for scene in complete:
            assert scene["result"] is None
            assert "count" not in [beat["kind"] for beat in scene["beats"]]
    assert scenes[-1]["result"]["winner"] == game.winner


def test_the_front_page_seats_four_friends_and_leaves_play_now_as_it_was(server):
    player = Player(server)
    for company, players in (("friends", 4), ("bots", 2)):
        player.open(company, game="seven-up", reuse="yes")
        info = player.latest["info"]
        assert (info["setup"]["game"], len(info["seats"])) == ("seven-up", players)
