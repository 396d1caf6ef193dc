"""The rules that are dealt are the rules on the screen, whatever the browser and the signal do."""

import re

from playwright.sync_api import expect

from allfours import Rules
from allfours.core.rules.options import spell
from allfours.core.rules.presets import PRESETS
from allfours.present.setup.form import READY_MADE
from tests.browser.driving import PHONE, SHORT_PHONE, assert_accessible, assert_fits
from tests.browser.network import Delayed, lost
from tests.serving import eventually

LONG_NAME = "Grandmother Dorothea’s Friday night game"
SENT = "Object.fromEntries(new FormData(document.forms['setup-form']))"
ON_SCREEN = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-fields] :is(select, [type=number], :checked[name])")]
    .filter((control) => control.checkVisibility())
    .map((control) => [control.name, control.value]))"""


def deal(page, server):
    page.get_by_role("button", name="Deal").click()
    return dealt(page, server)


def dealt(page, server):
    page.wait_for_url("**/t/*")
    return server.table(page.url.rpartition("/")[2]).info.setup


def test_choosing_a_game_shows_its_own_rules_with_no_request(visit):
    page = visit("/new?game=trinidad&hang_jack=1", dropouts=True)
    script = f"""(games) => games.map((game) => {{
      document.getElementById("more-rules").open = true;
      document.getElementById("game-picker").open = true;
      document.getElementById(`game-${{game}}`).click();
      return [({ON_SCREEN})(), {SENT}];
    }})"""
    with lost(page, "**"):
        seen = page.evaluate(script, list(PRESETS))
    for (shown, sent), rules in zip(seen, map(Rules.preset, PRESETS), strict=True):
        fields = {name: spell(v) for name, v in rules.options.items() if name not in rules.moot}
        if rules.players == 2:
            del fields["sides"]
        bots = {"game": rules.game, "level": "beginner"}
        assert shown == fields | bots | ({"partner": "expert"} if rules.has_partners else {})
        assert sent == bots | {"partner": "expert"}


def test_defaults_follow_and_a_late_reply_changes_neither_the_form_nor_the_deal(visit, server):
    page = visit("/new?game=setback", size=PHONE)
    page.get_by_text("More house rules").click()
    replies = Delayed(page, "**/new/layout*")
    page.get_by_label("Kitty").select_option("2")
    page.get_by_label("Kitty").select_option("0")
    page.get_by_label("Points", exact=True).select_option("five")
    replies.release(2)
    expect(page.get_by_label("Smudge")).to_be_hidden()
    expect(page.get_by_label("Making trump", exact=True).last).to_have_value("false")
    expect(page.get_by_label("Lowest bid").locator("option")).to_have_count(5)

    Delayed(page, "**/new/layout*")
    page.get_by_label("Draw", exact=True).select_option("choose")
    assert deal(page, server).rules == Rules.preset("setback", points="five", draw="choose")


def test_three_choices_at_odds_are_named_and_can_be_mended(visit, server):
    page = visit("/new?game=smear&kitty=6", size=PHONE)
    page.get_by_label("5", exact=True).check()
    expect(page.get_by_role("alert")).to_contain_text("5 players 10 cards each and a kitty of 6")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    page.get_by_role("button", name="Deal", exact=True).click()
    page.get_by_label("Cards dealt").select_option("9")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert deal(page, server).rules == Rules.preset("smear", players=5, cards=9, kitty=6)


def test_kept_rules_are_renamed_replaced_and_deleted(visit):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def kept():
        return page.evaluate("JSON.parse(localStorage['allfours.houseRules'])")

    page = visit("/new?game=pedro", size=PHONE)
    for name, target in (("Club", "31"), ("  Nan’s   Friday ", "91"), ("club", "41")):
        page.get_by_label("Play to").fill(target)
        page.get_by_label("A name for these rules").fill(name)
        press("Save")
    press("Cancel")
    assert kept() == [["Club", "game=pedro&target=31"], ["Nan’s Friday", "game=pedro&target=91"]]
    press("Replace Club")
    press("Replace")
    press("Rename Nan’s Friday")
    page.get_by_label("New name").fill("CLUB")
    press("Rename")
    expect(page.get_by_role("alert")).to_have_text("You already have rules called “Club”.")
    page.get_by_label("New name").fill("Nan")
    press("Rename")
    assert kept() == [["Club", "game=pedro&target=41"], ["Nan", "game=pedro&target=91"]]
    assert_accessible(page)
    press("Delete Club")
    press("Delete")
    press("Nan")
    expect(page.get_by_label("Play to")).to_have_value("91")
    eventually(lambda: ">Club<" not in (home := page.request.get("/").text()) and ">Nan<" in home)


def test_a_name_is_kept_by_deal_and_stays_with_its_own_rules(visit, server):
    page = visit("/new?game=pidro", size=SHORT_PHONE)
    name, heading = (
        page.get_by_label("A name for these rules"),
        page.get_by_role("heading", level=1),
    )
    name.fill(LONG_NAME)
    page.get_by_label("Play to").fill("31")
    assert deal(page, server).rules == Rules.preset("pidro", target=31)
    page.wait_for_selector("[data-action]")
    expect(heading).to_have_text(LONG_NAME)
    assert heading.bounding_box()["height"] <= page.locator("#undo").bounding_box()["height"]
    assert_fits(page)

    page.goto("/")
    expect(page.locator("#usual")).to_contain_text(f"{LONG_NAME} (Pidro)")
    assert_fits(page)
    page.goto("/new")
    expect(name).to_have_value(LONG_NAME)
    page.get_by_label("Setback").check()
    expect(name).to_have_value("")
    expect(heading).to_have_text("New table")
    page.get_by_role("button", name=LONG_NAME, exact=True).click()
    expect(heading).to_have_text(LONG_NAME)
    page.get_by_label("Play to").fill("41")
    expect(name).to_have_value("")

    name.fill(LONG_NAME.upper())
    page.get_by_role("button", name="Invite friends").click()
    page.get_by_role("dialog").get_by_role("button", name="Replace").click()
    assert dealt(page, server).rules == Rules.preset("pidro", target=41)
    page.wait_for_selector("#seats li")
    expect(heading).to_have_text(LONG_NAME)
    kept = page.evaluate("JSON.parse(localStorage['allfours.houseRules'])")
    assert kept == [[LONG_NAME, "game=pidro&target=41&dealer_equals=top"]]


def test_pidro_that_was_kept_before_the_dealer_could_equal_is_dealt_as_it_was(visit, server):
    page, old = visit(), ["Mummo", "game=pidro&target=31"]
    page.request.post("/saved", data=[{"collection": "houseRules", "name": "+Mummo", "value": old}])
    page.goto("/new?game=pitch")
    page.get_by_role("button", name="Mummo", exact=True).click()
    assert deal(page, server).rules == Rules.preset("pidro", target=31, dealer_equals="never")

    page.goto("/new?game=pidro&target=51&name=Link")
    assert deal(page, server).rules == Rules.preset("pidro", target=51, dealer_equals="never")
    page.goto("/new?game=pidro&dealer_equals=top&name=New")
    page.get_by_text("More house rules").click()
    page.locator("[name=auction]").select_option("open")
    assert deal(page, server).rules == Rules.preset("pidro", auction="open")


def test_choices_outlast_a_lost_signal_back_and_reload(visit, server):
    page = visit("/new", size=PHONE, dropouts=True)
    with lost(page, "**"):
        page.get_by_role("button", name="Trinidad tournament").click()
        page.get_by_label("Casual").check()
        expect(page.get_by_text("when the signal is back")).to_be_visible()
        expect(page.locator("#game-picker")).not_to_have_attribute("open", "")
    chosen = page.evaluate(ON_SCREEN)
    expect(page.get_by_text("house rule", exact=True)).to_have_count(3)
    page.get_by_role("link", name="Rules").click()
    page.go_back()
    assert page.evaluate(ON_SCREEN) == chosen
    page.reload()
    assert page.evaluate(ON_SCREEN) == chosen
    setup = deal(page, server)
    assert (setup.rules, setup.level) == (READY_MADE["Trinidad tournament"], "casual")


def test_a_game_chosen_before_the_script_arrives_gets_its_own_rules(visit, server):
    page = visit()
    script = Delayed(page, "**/setup-form.js")
    page.goto("/new", wait_until="commit")
    page.get_by_label("Setback").check()
    script.release()
    expect(page.get_by_label("Play to")).to_have_value("21")
    assert deal(page, server).rules == Rules.preset("setback")


def test_deal_outlasts_a_lost_reply_and_holds_the_form_through_a_late_one(visit, server):
    page = visit("/new?game=pitch&target=11", size=PHONE, dropouts=True)
    with lost(page, "**/tables"):
        page.get_by_role("button", name="Deal").click()
        expect(page.get_by_text("cannot be reached")).to_be_in_viewport()
    reply = Delayed(page, "**/tables")
    page.get_by_role("button", name="Deal").dblclick()
    page.locator("#players-6").click(force=True)
    expect(page.locator("#players-4")).to_be_checked()
    reply.release(1)
    assert dealt(page, server).rules == Rules.preset("pitch", target=11)


def test_a_clash_is_told_beside_its_field_and_stops_the_deal(visit, server):
    page = visit("/new?game=setback&auction=open", size=PHONE)
    privilege = page.get_by_label("Dealer's privilege")
    alert = page.locator(".field", has=privilege).get_by_role("alert")
    page.get_by_text("More house rules").click()
    page.get_by_role("button", name="Deal").click()
    expect(alert).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_have_text(re.compile("^With “Bidding goes round"))
    expect(privilege).to_be_focused()
    assert_accessible(page)
    privilege.select_option("never")
    assert deal(page, server).rules == Rules.preset(
        "setback", auction="open", dealer_equals="never"
    )


def test_a_page_from_the_back_cache_deals_what_it_shows(chromium, chromium_path, server):
    def storable(route):
        """Chromium will not keep a no-store page once a cookie has been set. Others may."""
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"cache-control": "no-cache"})

    caching = {"ignore_default_args": ["--disable-back-forward-cache"]}
    with chromium.browser_type.launch(executable_path=chromium_path, **caching) as browser:
        page = browser.new_page(base_url=server.url)
        page.route("/new", storable, times=1)
        page.goto("/new")
        page.get_by_label("Setback").check()
        page.evaluate(
            "addEventListener('pageshow', (event) => { window.restored = event.persisted })"
        )
        first = deal(page, server)

        # Playwright loses track of a restored page, so it is driven through the browser's protocol.
        session = page.context.new_cdp_session(page)

        def run(script):
            return session.send("Runtime.evaluate", {"expression": script})["result"].get("value")

        run("history.back()")
        eventually(lambda: run("window.restored"))
        assert run("document.querySelector('[name=game]:checked').value") == "setback"
        assert not run("document.forms['setup-form'].inert")
        run("document.getElementById('players-6').click()")
        run("document.querySelector('[value=bots]').click()")
        path = eventually(lambda: run("location.pathname.match(/^.t.(.+)/)?.[1]"))
    assert first.rules == Rules.preset("setback")
    assert server.table(path).info.setup.rules == Rules.preset("setback", players=6)
