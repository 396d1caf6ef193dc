"""What a player sees and can do at set positions."""

import re
import time
from functools import cache

import pytest
from playwright.sync_api import expect

from allfours import Rules
from allfours.core.hidden.claiming import claim_for
from allfours.core.throwing import obvious_throw
from tests.browser.driving import (
    DESKTOP,
    FIND_WIDGET,
    OVER,
    PHONE,
    PHONE_SIDEWAYS,
    SHORT_PHONE,
    assert_accessible,
    assert_fits,
    find_position,
    hand,
    own_actions,
    play_on,
    sit_at,
    slow,
    step,
)
from tests.serving import Player, eventually


def can_hang_jack(view):
    jack = view.trick and view.trick[0].card
    return jack == f"J{view.trump}" and view.ranking.beats(view.legal_actions[-1], jack)


POSITIONS = {
    "beg": (Rules.preset(), lambda view: view.phase == "beg", False),
    "follow": (
        Rules.preset(),
        lambda view: view.trick and len(view.legal_actions) == 2 < len(view.hand),
        False,
    ),
    "21 cards": (Rules.preset(), lambda view: len(view.hand) == 21, True),
    "two left": (Rules.preset(), lambda view: len(view.hand) == 2 and view.deal_number == 1, False),
    "hang": (Rules.preset(), can_hang_jack, False),
    "discard": (Rules.preset("seven-up", players=3), lambda view: len(view.hand) == 9, True),
    "trinidad": (Rules.preset("trinidad"), lambda view: len(view.trick) == 3, False),
    "six bid": (
        Rules.preset("pitch", players=6, smudge=True),
        lambda view: len(view.legal_actions) == 6 and view.phase == "bid",
        False,
    ),
    "six play": (Rules.preset("setback", players=6), lambda view: len(view.trick) == 5, False),
    "five": (Rules.preset("pitch", players=5), lambda view: view.phase == "name-trump", False),
    "forced": (
        Rules.preset(),
        lambda view: view.trick and len(view.legal_actions) == 1 and len(view.hand) > 3,
        False,
    ),
    "claim": (Rules.preset(target=21), lambda view: claim_for(view) is not None, False),
    "throw": (
        Rules.preset("setback", draw="choose"),
        lambda view: view.phase == "throw" and len(view.hand) == 6 and len(view.legal_actions) > 3,
        False,
    ),
    "moon": (Rules.preset("ten-point"), lambda view: "moon" in view.legal_actions, False),
    "stock": (Rules.preset("california-jack"), lambda view: view.trick, False),
}


@cache
def position(name):
    rules, wanted, running = POSITIONS[name]
    return rules, find_position(rules, wanted, running=running)


def choose(page, **preferences):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Settings").click()
    for name, value in preferences.items():
        page.locator(f"#preferences [name={name}]").set_checked(value)
    page.keyboard.press("Escape")


SCANNED = ("beg", "21 cards", "six play", "throw")
OTHERS = ("discard", "trinidad", "six bid", "five", "stock")


@pytest.mark.parametrize(
    ("size", "scheme", "large", "names"),
    [
        (PHONE, "dark", True, SCANNED),
        (DESKTOP, "light", True, SCANNED),
        slow(PHONE, "dark", True, OTHERS),
        slow(DESKTOP, "light", True, OTHERS),
        slow(PHONE, "light", False, SCANNED + OTHERS),
        slow(PHONE_SIDEWAYS, "dark", False, SCANNED + OTHERS),
    ],
)
def test_everything_fits_and_is_accessible(visit, server, size, scheme, large, names):
    page = visit(size=size, color_scheme=scheme)
    for name in names:
        sit_at(page, server, *position(name))
        if large and name == names[0]:
            choose(page, largeCards=True, fourColours=True)
        assert_fits(page)
        if name in SCANNED:
            assert_accessible(page)


@pytest.mark.parametrize("scheme", ["light", slow("dark")])
def test_the_count_and_every_panel_are_accessible(visit, server, scheme):
    page = visit(size=PHONE, color_scheme=scheme)
    sit_at(page, server, *position("two left"))
    play_on(page, actions=1)
    expect(page.get_by_role("heading", name="The count")).to_be_visible()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Continue").click()
    for way, shows in [
        (["Rules"], "You must follow suit"),
        (["Last trick"], "Took it"),
        (["Menu"], "Resign"),
        (["Menu", "Score sheet"], "Game"),
        (["Menu", "Settings"], "Four-colour"),
        (["Menu", "Move to another device"], "Keep it to yourself"),
    ]:
        for name in way:
            page.get_by_role("button", name=name).click()
        expect(page.get_by_role("dialog")).to_contain_text(shows)
        assert_accessible(page)
        page.keyboard.press("Escape")


def test_hooks_match_the_legal_actions_and_an_illegal_card_says_why(visit, server):
    page = visit()
    game = sit_at(page, server, *position("follow"))
    offered = page.locator("[data-action]").evaluate_all("all => all.map(e => e.dataset.action)")
    assert sorted(offered) == sorted(game.legal_actions)
    assert sorted(hand(page)) == sorted(game.view(0).hand)
    page.locator("[data-card][aria-disabled=true]").first.click(force=True)
    suit = game.view(0).trick[0].card.suit.singular
    expect(page.locator(".prompt")).to_have_text(f"You hold a {suit}, so you must play one")


def test_a_tap_plays_a_card_unless_the_hand_is_crowded(visit, server):
    page = visit(size=PHONE, has_touch=True)
    game = sit_at(page, server, *position("follow"))
    page.tap(f"[data-card='{game.legal_actions[1]}']")
    assert eventually(lambda: own_actions(server, page, game)) == [game.legal_actions[1]]
    game = sit_at(page, server, *position("21 cards"))
    page.locator("[data-action]").first.tap()
    expect(page.locator(".prompt")).to_have_text("Tap it again to play it")
    assert own_actions(server, page, game) == []


def test_whoever_taps_twice_taps_a_forced_card_once(visit, server):
    page = visit(size=PHONE, has_touch=True)
    game = sit_at(page, server, *position("forced"))
    choose(page, confirmTouch=True)
    page.tap("[data-action]")
    assert eventually(lambda: own_actions(server, page, game)) == list(game.legal_actions)
    game = sit_at(page, server, *position("follow"))
    first, second = (page.locator(f"[data-card='{card}']") for card in game.legal_actions)
    first.tap()
    second.tap()
    expect(page.locator(".prompt")).to_have_text("Tap it again to play it")
    assert server.table(page.table_id).latest.game.actions == game.actions
    second.tap()
    expect(second).to_have_count(0)
    expect(first).to_have_count(1)


def test_a_card_is_played_by_a_drag_or_a_flick_and_not_by_a_drag_that_comes_back(visit, server):
    page = visit(size=PHONE)
    game = sit_at(page, server, *position("follow"))
    card = game.legal_actions[0]
    box = page.locator(f"[data-card='{card}']").bounding_box()
    x, y = box["x"] + 10, box["y"] + 40
    for heights in ([y - 150, y], [y - 150]):
        assert own_actions(server, page, game) == []
        expect(page.locator(f"[data-action='{card}']")).to_be_visible()
        page.mouse.move(x, y)
        page.mouse.down()
        for height in heights:
            page.mouse.move(x, height, steps=3)
        page.mouse.up()
    assert eventually(lambda: own_actions(server, page, game)) == [card]

    page = visit(size=PHONE, has_touch=True)
    game = sit_at(page, server, *position("follow"))
    choose(page, confirmTouch=True)
    finger, began = page.context.new_cdp_session(page), time.time()
    for kind, up, at in [
        ("Start", 0, 0),
        ("Move", 20, 0.02),
        ("Move", 40, 0.04),
        ("End", 40, 0.05),
    ]:
        points = [] if kind == "End" else [{"x": x, "y": y - up}]
        touch = {"type": f"touch{kind}", "touchPoints": points, "timestamp": began + at}
        finger.send("Input.dispatchTouchEvent", touch)
    assert eventually(lambda: own_actions(server, page, game)) == [card]


def test_a_card_chosen_ahead_is_played_in_its_turn_and_among_people_never_at_once(visit, server):
    page = visit("/fair-deal")
    host = Player(server, page.cookie).open("friends", game="yorkshire", players=2)
    guest = Player(server).join(host.table_id).do("sit", seat=1)
    host.start()
    if host.choices:
        host.play()
    page.goto(f"/t/{host.table_id}")
    while (game := server.table(host.table_id).latest.game.copy()).to_act == 1:
        lead = game.legal_actions[0]
        game.play(lead)
        if game.to_act == 0:
            break
        guest.sync(), guest.play(lead)
    card = page.locator(f"[data-card='{game.legal_actions[-1]}']")
    expect(page.locator(".prompt")).to_contain_text("North to")
    card.click(force=True)
    expect(card).to_contain_text("Next")
    guest.sync(), guest.play(lead)
    game.play(game.legal_actions[-1])
    eventually(lambda: server.table(host.table_id).latest.game.actions == game.actions)

    async def times_of_moves(logs):
        entries = logs.since(host.table_id, 0)
        return [at async for _, at, entry in entries if entry.kind == "moved"]

    *_, asked, answered = server.with_logs(times_of_moves)
    assert answered - asked >= 0.9
    host.leave(), guest.leave()


def test_undo_takes_back_a_card_that_is_still_held_back(visit, server):
    page = visit("/fair-deal", size=PHONE, has_touch=True)
    host = Player(server, page.cookie).open("friends", game="yorkshire", players=2)
    guest = Player(server).join(host.table_id).do("sit", seat=1)
    host.start()
    while len(host.sync()["scene"]["hand"]) == 6 or not host.choices:
        guest.sync()
        (host if host.choices else guest).play()
    page.table_id = host.table_id
    page.goto(f"/t/{page.table_id}")
    page.wait_for_selector("[data-action]")
    # However slow this test is, the turn has only just come.
    page.evaluate(FIND_WIDGET)
    page.evaluate("() => { Object.defineProperty(widget, 'waited', { value: -1000 }) }")
    before, held = server.table(page.table_id), hand(page)
    page.locator("[data-action]").first.tap()
    expect(page.locator("[data-card]")).to_have_count(len(held) - 1)
    page.get_by_role("button", name="Undo").tap()
    assert hand(page) == held
    page.wait_for_timeout(2700)
    after = server.table(page.table_id)
    assert (after.turn, after.latest.undo_votes) == (before.turn, ())
    assert hand(page) == held
    assert page.locator("[data-action]").count() > 0
    host.leave(), guest.leave()


def test_undo_waits_for_a_card_that_is_on_its_way(visit, server):
    page = visit()
    game = sit_at(page, server, *position("follow"))
    page.evaluate(
        "() => ['[data-action]', '#undo'].map((each) => document.querySelector(each).click())"
    )
    eventually(lambda: server.table(page.table_id).latest.undos)
    assert server.table(page.table_id).latest.game.actions == game.actions


def test_a_tip_leaves_in_sight_the_strip_that_it_speaks_of_and_a_partner_stays_one(visit, server):
    page, rules = visit(size=SHORT_PHONE), Rules.preset("ten-point")
    leading = find_position(rules, lambda view: view.phase == "play" and not view.trick)
    sit_at(page, server, rules, leading)
    page.get_by_role("button", name="I know it").click()
    while "as the strip" not in page.inner_text(".tip"):
        step(page)
    expect(page.locator(".tip")).to_contain_text("as the strip of points shows")
    expect(page.locator(".strip")).to_be_in_viewport(ratio=1)
    expect(page.locator(".seat.n")).to_contain_text(re.compile(r"Partner\s*Drew \d"))
    assert_fits(page)


def test_a_reload_in_the_count_shows_the_deal_that_is_counted(visit, server):
    def behind_the_count():
        page.wait_for_selector(".counted")
        parts = page.locator(".board, .strip, .face:has(.badge)").all_text_contents()
        return parts, hand(page), page.locator(".bubble").count()

    page, rules = visit(), Rules.preset("setback")
    last = find_position(rules, lambda view: len(view.hand) == 1 and view.dealer == 0)
    sit_at(page, server, rules, last)
    page.click("[data-action]")
    shown = behind_the_count()
    eventually(lambda: server.table(page.table_id).latest.game.view(0).legal_actions)
    page.reload()
    assert behind_the_count() == shown


def test_a_throw_is_selected_already_and_confirmed_once(visit, server):
    def selected():
        cards = page.locator("[data-card][aria-pressed=true]")
        return set(cards.evaluate_all("all => all.map(card => card.dataset.card)"))

    page = visit()
    game = sit_at(page, server, *position("discard"))
    held, obvious = hand(page), obvious_throw(game.view(0))
    assert selected() == set(obvious)
    other = next(card for card in held if card not in obvious)
    page.click(f"[data-card='{other}']")
    expect(page.locator(".confirm")).to_contain_text("Put 1 back")
    expect(page.locator("[data-action]")).to_have_count(0)
    page.click(f"[data-card='{obvious[0]}']")
    assert own_actions(server, page, game) == []
    page.get_by_role("button", name="Confirm discard").click()
    expect(page.locator("[data-card]")).to_have_count(6)
    assert set(held) - set(hand(page)) == {other, *obvious[1:]}

    game = sit_at(page, server, *position("throw"))
    plain = obvious_throw(game.view(0))
    assert selected() == set(plain)
    page.click(f"[data-card='{plain[0]}']")
    page.get_by_role("button", name="Confirm discard").click()
    eventually(lambda: "keep" in own_actions(server, page, game))
    assert set(own_actions(server, page, game)) == {"keep", *(f"discard {c}" for c in plain[1:])}
    expect(page.locator(".own")).to_contain_text(f"Drew {len(plain) - 1}")
    expect(page.locator(".seat .about", has_text="Drew")).to_have_count(3)


def test_a_touch_shoots_the_moon_only_twice(visit, server):
    page = visit(size=PHONE, has_touch=True)
    game = sit_at(page, server, *position("moon"))
    page.tap("[data-action=moon]")
    expect(page.locator(".prompt")).to_contain_text("Tap again")
    assert own_actions(server, page, game) == []
    page.tap("[data-action=moon]")
    assert eventually(lambda: own_actions(server, page, game)) == ["moon"]


def test_a_settled_deal_is_claimed_and_any_other_played_out(visit, server):
    page = visit()
    for name, way in [("claim", ["Show and claim"]), ("follow", ["Menu", "Play out the rest"])]:
        game = sit_at(page, server, *position(name))
        for button in way:
            page.get_by_role("button", name=button).last.click()
        expect(page.locator(".count")).to_be_visible()
        assert set(own_actions(server, page, game)) == set(game.view(0).hand)


def test_a_call_is_explained_once(visit, server):
    page = visit()
    sit_at(page, server, *position("beg"))
    page.get_by_role("button", name="Teach me").click()
    while not page.locator("[data-action]").count():
        step(page)
    expect(page.locator(".tip")).to_contain_text("Stand to make")
    page.get_by_role("button", name="Stand").click()
    sit_at(page, server, *position("beg"))
    expect(page.locator(".tip")).to_be_hidden()


def test_undo_goes_back_and_marks_the_game_and_resigning_ends_it(visit, server):
    page = visit()
    sit_at(page, server, *position("follow"))
    held = hand(page)
    page.locator("[data-action]").first.click()
    expect(page.locator("[data-card]")).to_have_count(len(held) - 1)
    page.wait_for_selector("[data-action]")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[data-card]")).to_have_count(len(held))
    for name in ("Menu", "Resign", "Resign"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(OVER)).to_contain_text("You resigned")
    expect(page.locator("[data-action]")).to_have_count(0)
    page.goto("/history")
    expect(page.locator(".rows:not(.habits-link)")).to_contain_text("with undo")


def test_a_hanged_jack_gets_its_flourish_and_any_pause_can_be_skipped(visit, server):
    page = visit(hurried=False, reduced_motion="reduce")
    game = sit_at(page, server, *position("hang"))
    page.click(f"[data-card='{game.legal_actions[-1]}']")
    expect(page.locator(".hanged")).to_contain_text("You hanged Cog’s jack+1")
    assert page.evaluate("document.getAnimations().length") == 0
    page.keyboard.press("Escape")
    eventually(lambda: page.locator("[data-action], .panel").count())


def test_a_double_click_skips_nothing_and_the_last_trick_is_the_one_just_seen(visit, server):
    page = visit(hurried=False)
    sit_at(page, server, *position("two left"))
    choose(page, autoLast=False)
    page.locator("[data-action]").first.dblclick(delay=50)
    expect(page.locator(".spot .mark", has_text="wins")).to_be_visible()
    page.wait_for_selector("[data-action]")
    (last,) = hand(page)
    page.click("[data-action]")
    expect(page.get_by_role("heading", name="The count")).to_be_visible()
    page.get_by_role("button", name="Last trick").click()
    expect(page.locator(f".last-trick [data-face='{last}']")).to_have_count(1)


@pytest.mark.parametrize("players", [4, 6])
def test_the_calls_cover_no_bid_on_a_short_phone(visit, server, players):
    page = visit(size={"width": 360, "height": 640})
    rules = Rules.preset("setback", players=players)
    last_to_bid = find_position(rules, lambda view: view.phase == "bid" and view.dealer == 0)
    sit_at(page, server, rules, last_to_bid)
    while page.locator(".tip:visible").count():
        step(page)
    bubbles = [bubble.bounding_box() for bubble in page.locator(".seat .bubble").all()]
    assert len(bubbles) == players - 1
    assert (
        max(box["y"] + box["height"] for box in bubbles)
        < page.locator(".calls").bounding_box()["y"]
    )


def test_trinidad_runs_anticlockwise(visit, server):
    page = visit()
    sit_at(page, server, *position("trinidad"))
    east, west = (page.locator(".seat", has_text=name).bounding_box() for name in ("Cog", "Pulley"))
    assert west["x"] < east["x"]
    assert (
        page.locator(".spot").nth(1).bounding_box()["x"]
        > page.locator(".spot").first.bounding_box()["x"]
    )


def test_a_played_card_takes_its_drawing_along(visit, server):
    page = visit()
    sit_at(page, server, *position("forced"))
    moved = page.evaluate(
        """() => {
          const held = document.querySelector("[data-action] .card");
          const drawing = held.shadowRoot.firstChild;
          held.click();
          const laid = document.querySelector(`.spot [data-face="${held.dataset.face}"]`);
          return [laid.shadowRoot.firstChild === drawing, drawing.querySelector("use")];
        }"""
    )
    assert moved == [True, None]
