"""The rules that are dealt are the rules on the screen, whatever the browser and the signal do."""

import re

from playwright.sync_api import expect

from allfours import Rules
from allfours.core.rules.options import spell
from allfours.core.rules.presets import PRESETS
from allfours.present.setup_form import READY_MADE
from tests.browser.driving import PHONE, assert_accessible
from tests.browser.network import Delayed, lost
from tests.serving import eventually

SENT = "Object.fromEntries(new FormData(document.forms['setup-form']))"
ON_SCREEN = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-fields] :is(select, :checked[name])")]
    .filter((control) => control.checkVisibility())
    .map((control) => [control.name, control.value]))"""


def deal(page, server):
    page.get_by_role("button", name="Deal").click()
    return dealt(page, server)


def dealt(page, server):
    page.wait_for_url("**/t/*")
    return server.table(page.url.rpartition("/")[2]).company.setup


def test_every_game_and_seating_shows_and_sends_its_own_rules(visit):
    page = visit("/new?game=trinidad&hang_jack=1")

    steps = []
    for game in PRESETS:
        steps.append((f"game-{game}", game, Rules.preset(game)))
        for players in () if game == "california-jack" else (2, 5, 4, 6):
            steps.append((f"players-{players}", players, Rules.preset(game, players=players)))
            if players in (4, 6):
                alone = Rules.preset(game, players=players, sides=players)
                steps.append(("field-sides", players, alone))
    script = f"""(steps) => steps.map(([id, value]) => {{
      const control = Object.assign(document.getElementById(id), {{ value, checked: true }});
      control.dispatchEvent(new Event("change", {{ bubbles: true }}));
      return [({ON_SCREEN})(), {SENT}];
    }})"""
    seen = page.evaluate(script, [step[:2] for step in steps])
    for (shown, sent), (*_, rules) in zip(seen, steps, strict=True):
        fields = {name: spell(value) for name, value in rules.options.items()}
        if rules.players in (2, 3, 5):
            del fields["sides"]
        assert (
            shown == sent == fields | {"game": rules.game, "level": "beginner", "partner": "expert"}
        )
    expect(page.locator("[name=players]:visible")).to_have_count(1)


def test_choices_need_no_signal_and_outlast_back_and_reload(visit, server):
    page = visit("/new", size=PHONE, dropouts=True)
    with lost(page, "**"):
        page.get_by_role("button", name="Trinidad tournament").click()
        page.get_by_label("Casual").check()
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
    page.locator("#game-setback").click(force=True)
    expect(page.locator("#game-pitch")).to_be_checked()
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
    assert server.table(path).company.setup.rules == Rules.preset("setback", players=6)
