"""Pidro's dealer may now take the bid at 14. What was written before that keeps its own rules."""

import json

import pytest

from allfours import Game, Record, Rules, RulesError
from allfours.club.tournament.plan import Plan, reseated
from allfours.present.replay.deals import Deal
from allfours.present.replay.links import address_of, deal_in
from allfours.present.scorekeeper.given import own_match
from allfours.present.shared.family import kept_query, kept_rules
from tests.support import DATA
from tests.table.memory_host import MemoryHost, Page

EARLIER = json.loads((DATA / "pidro-1.json").read_text())
NOW, THEN = Rules.preset("pidro"), Rules.preset("pidro", dealer_equals="never")


def test_the_dealer_may_take_the_top_bid_unless_the_auction_is_open():
    game = Game(NOW, seed=1, dealer=0)
    for action in ("bid 14", "pass", "pass"):
        game.play(action)
    assert game.legal_actions == ("pass", "bid 14")
    assert Rules.preset("pidro", auction="open").house_rules == {"auction": "open"}
    with pytest.raises(RulesError, match="needs dealer_equals=never"):
        Rules.preset("pidro", auction="open", dealer_equals="top")


def test_a_record_and_a_link_to_its_deal():
    record, deal = Record.parse(EARLIER["record"]), deal_in(EARLIER["link"].removeprefix("/deal/"))
    assert record.rules == deal.rules == THEN
    assert str(record) == EARLIER["record"]
    assert deal == Deal.of(record, 1, 0)


@pytest.mark.parametrize("rules", [NOW, THEN, Rules.preset("pidro", auction="open")])
def test_what_is_written_now_reads_back(rules):
    game = Game(rules, seed=1)
    while game.deal_number == 1:
        game.play(game.legal_actions[-1])
    deal = Deal.of(game.record, 1, 0)
    assert deal_in(address_of(deal).removeprefix("/deal/")) == deal
    (kept,) = kept_rules({"houseRules": {"+Ours": ["Ours", kept_query(rules)]}})
    assert kept.rules == rules


def test_a_table_in_the_middle_of_its_bidding():
    host = MemoryHost()
    host.store.logs["table"] = [(0, entry) for entry in EARLIER["log"]]
    assert Page(host, "table", "me").choices == ["pass"]


def test_a_tournament():
    plan = Plan(**EARLIER["plan"] | {"settings": tuple(EARLIER["plan"]["settings"])})
    assert plan.rules == THEN
    assert reseated(plan.rules, 2, 2).dealer_equals == "never"


def test_a_score_sheet_is_still_known_by_its_rules_and_counts_the_same():
    then, now = own_match(THEN), own_match(NOW)
    assert then["rules"] == now["rules"] == now["key"] == EARLIER["sheet_rules"]
    assert (then["forGames"], then["forDeals"]) == (now["forGames"], now["forDeals"])
