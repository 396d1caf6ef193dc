"""The table's figures: python -m tests.browser.table_benchmark {pace,pauses,frames} [DEALS].

`pace` and `frames` need an idle machine. `pauses` is `pace` on a clock that only the table's own
pauses move, so it is quicker, and the same under any load.
It uses only the page's published hooks, so PYTHONPATH may name the source of any release.
"""

import asyncio
import json
import random
import secrets
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from playwright.async_api import async_playwright

from allfours import PRESETS, Rules
from tests.serving import Server

GAMES = [name for name in ("trinidad", "setback", "ten-point") if name in PRESETS]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BETWEEN_TAPS = 0.65
"""With no real pauses, a sooner tap would be taken for the second half of a double tap."""
SLOWDOWN = 4
FRAME = 1000 / 60

# Waits until the player is wanted. No pause is skipped.
_WATCH = """() => new Promise((resolve) => {
  const clock = () => window.paused ?? performance.now();
  const began = window.lastOffered ?? clock();
  const look = () => {
    const wanted = ["[data-winner]", ".panel [data-continue]", "[data-claim]", "[data-action]"]
      .find((selector) => document.querySelector(selector));
    if (!wanted) return;
    changes.disconnect();
    if ("paused" in window) window.lastOffered = clock();
    resolve([wanted, (clock() - began) / 1000]);
  };
  const changes = new MutationObserver(look);
  changes.observe(document, { subtree: true, childList: true, attributeFilter: ["data-action"] });
  look();
})"""
_SIMULATED_CLOCK = """
  let now = 0;
  performance.now = () => now;
  addEventListener("pointerdown", () => (now += 1000), true);
  const { setTimeout: really } = window;
  window.setTimeout = (act, delay = 0) =>
    new Error().stack.includes("pace.js")
      ? really(() => ((now += delay), (window.paused += delay), act()))
      : really(act, delay);
  window.paused = 0;
"""
_IS_RAISED = "card => card.isConnected && card.matches('.raised[data-action]')"
_NOTE_FRAMES = """
  window.gaps = [];
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((e) => e.duration)))
    .observe({ type: "longtask" });
  let last;
  requestAnimationFrame(function frame(now) {
    if (last) gaps.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  });
"""


async def sit_down(browser, server, game, number, script="", **preferences):
    """A returning player, who has seen the tips, at a game that is long enough for every deal."""
    context = await browser.new_context(base_url=server.url, **PHONE)
    chosen = json.dumps(json.dumps({"tips": False, **preferences}))
    await context.add_init_script(f'localStorage["allfours.preferences"] = {chosen}; {script}')
    cookie = secrets.token_urlsafe(32)
    await context.add_cookies([{"name": "allfours", "value": cookie, "url": server.url}])
    rules = Rules.preset(game, target=99)
    table = await asyncio.to_thread(server.plant, cookie, rules, f"{game} {number}")
    page = await context.new_page()
    await page.goto(f"/t/{table}")
    return page


async def play_deal(page, chance, claims=True):
    """Seconds of watching, and taps. The player chooses at once, bids low and never flicks."""
    cost = Counter()
    while True:
        wanted, seconds = await page.evaluate(_WATCH)
        cost["seconds"] += seconds
        if wanted == "[data-winner]":
            return cost
        if wanted == "[data-claim]" and not claims:
            wanted = "[data-action]"
        offered = await page.locator(wanted).element_handles()
        is_card = await offered[0].get_attribute("data-card")
        target = chance.choice(offered) if is_card else offered[0]
        if await page.evaluate("'paused' in window"):
            await asyncio.sleep(BETWEEN_TAPS)
        while True:
            await target.tap()
            cost["taps"] += 1
            if not (is_card and await target.evaluate(_IS_RAISED)):
                break
        if "continue" in wanted:
            return cost


def with_interval(costs, name):
    each = [cost[name] for cost in costs]
    margin = 1.96 * statistics.stdev(each) / len(each) ** 0.5
    return f"{statistics.mean(each):.1f} ± {margin:.1f} {name}"


async def pace(browser, server, deals, script=""):
    async def sitting(game, number, claims, preferences):
        page = await sit_down(browser, server, game, number, script, **preferences)
        chance = random.Random(number)
        await play_deal(page, chance, claims)  # The first deal is not seen to be dealt.
        costs = [await play_deal(page, chance, claims) for _ in range(deals // 2)]
        await page.context.close()
        return costs

    players = {
        "as it comes": (True, {}),
        "raising each card, never claiming": (False, {"confirmTouch": True}),
    }
    for game in GAMES:
        sittings = [sitting(game, number, *how) for how in players.values() for number in (0, 1)]
        found = iter(await asyncio.gather(*sittings))
        for player in players:
            costs = next(found) + next(found)
            figures = [with_interval(costs, name) for name in ("seconds", "taps")]
            print(f"{game}, {player}: {', '.join(figures)} a deal, over {len(costs)}", flush=True)


async def frames(browser, server, deals):
    for game in GAMES:
        page, chance = await sit_down(browser, server, game, 0), random.Random(0)
        await page.evaluate(_WATCH)
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        await page.evaluate(f"() => {{{_NOTE_FRAMES}}}")
        for _ in range(deals):
            await play_deal(page, chance, claims=False)
        gaps, long_tasks = await page.evaluate("[gaps, longTasks]")
        dropped = sum(max(round(gap / FRAME) - 1, 0) for gap in gaps)
        print(
            f"{game} at 1/{SLOWDOWN} speed, {deals} deals: "
            f"{dropped} of {len(gaps) + dropped} frames dropped, "
            f"longest gap {max(gaps):.0f} ms, {len(long_tasks)} tasks over 50 ms"
            + (f" (longest {max(long_tasks):.0f})" if long_tasks else ""),
            flush=True,
        )
        await page.context.close()


async def main(server, part, deals):
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program)
        pauses = partial(pace, script=_SIMULATED_CLOCK)
        await {"pace": pace, "pauses": pauses, "frames": frames}[part](browser, server, deals)


if __name__ == "__main__":
    part = sys.argv[1]
    deals = int(sys.argv[2]) if sys.argv[2:] else 3 if part == "frames" else 24
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        asyncio.run(main(server, part, deals))
