"""The app's figures: python -m tests.browser.app_benchmark FOLDER [GAMES]. It needs Linux."""

import gzip
import json
import os
import shutil
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.app_driving import HURRIED, READY, deal, review
from tests.browser.driving import PHONE, play_on
from tests.site_serving import SUB_PATH, Site

RUNS = 3
# Playwright's own waiting polls the page, at a cost that would be counted.
_TO_CARDS = """() => new Promise((resolve) => {
  let pressed = false;
  const look = () => {
    const play = !pressed && document.querySelector("button[value=bots]");
    pressed ||= Boolean(play);
    if (play) play.click();
    if (document.querySelector("[data-card]")) requestAnimationFrame(() => setTimeout(resolve));
    else setTimeout(look, 20);
  };
  look();
})"""
# It skips no pause. False once the game is over.
_TO_A_CHOICE = """async () => {
  for (;;) {
    if (document.querySelector("[data-winner]")) return false;
    if (document.querySelector("[data-action]")) return true;
    document.querySelector(".panel [data-continue]")?.click();
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}"""


def processes():
    return [each for each in psutil.Process().children(recursive=True) if each.name() != "node"]


def to_each(found, act):
    results = []
    for process in found:
        with suppress(psutil.NoSuchProcess):
            results.append(act(process))
    return results


def processor_seconds():
    return sum(to_each(processes(), lambda each: sum(each.cpu_times()[:2])))


@contextmanager
def browser(playwright, profile, *, one_core=False):
    """Chromium, with all of its processes on one core if asked."""
    cores = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "launch")
        allowed = max(cores) if one_core else ",".join(map(str, cores))
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium-headless-shell"))
        program.write_text(f'#!/bin/sh\nexec taskset -c {allowed} "{chromium}" "$@"\n')
        program.chmod(0o700)
        with playwright.chromium.launch_persistent_context(
            profile,
            executable_path=program,
            args=["--js-flags=--expose-gc"],
            viewport=PHONE,
            reduced_motion="reduce",
        ) as context:
            context.set_default_timeout(300_000)
            context.add_init_script(HURRIED)
            yield context.pages[0]


@contextmanager
def slowed(share):
    """Run the browser for this share of each 40 ms. Chromium's own throttle spares workers."""
    done = threading.Event()

    def throttle():
        while share < 1 and not done.wait(0.04 * share):
            stopped = processes_now
            to_each(stopped, psutil.Process.suspend)
            resume_at = time.monotonic() + 0.04 * (1 - share)
            processes_now[:] = {*stopped, *processes()}
            time.sleep(max(resume_at - time.monotonic(), 0))
            to_each(processes_now, psutil.Process.resume)

    processes_now = processes()
    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def to_cards(page, site, share):
    """Seconds by the clock and of the processor, from opening the app to a hand of cards."""
    time.sleep(2)  # The browser's own start is not counted.
    with slowed(share):
        started, used = time.monotonic(), processor_seconds()
        page.goto(site.url, wait_until="commit")
        page.evaluate(_TO_CARDS)
        return time.monotonic() - started, processor_seconds() - used


def megabytes(site):
    names = {path.removeprefix(SUB_PATH) or "index.html" for path in site.asked}
    return sum(len(gzip.compress((site.folder / name).read_bytes())) for name in names) / 1e6


def opening(playwright, site, share):
    first, again = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as profile:
            site.asked.clear()
            with browser(playwright, profile, one_core=True) as page:
                first.append(to_cards(page, site, share))
                early = megabytes(site)
                page.wait_for_selector(READY)
            with browser(playwright, profile, one_core=True) as page:
                again.append(to_cards(page, site, share))
    if share == 1:
        print(f"gzipped before the first card {early:.2f} MB, in all {megabytes(site):.2f} MB")
    for name, runs in (("first visit", first), ("opening again", again)):
        clock, processor = map(statistics.median, zip(*runs, strict=True))
        print(f"{name} to cards, on {share:g} core: {clock:.2f} s ({processor:.2f} s of processor)")


def longest_task(page, pace):
    """On the page's thread, through a short game against experts with a hint, and its review."""
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Pace").select_option(pace)
    deal(page, "game=trinidad&level=expert&target=4")
    tracer = page.context.browser
    tracer.start_tracing(page=page, categories=["toplevel"])
    page.evaluate(_TO_A_CHOICE)
    page.locator("#hint").click()
    page.wait_for_selector(".worth")
    while page.evaluate(_TO_A_CHOICE):
        page.evaluate("document.querySelector('[data-action]').click()")
    review(page)
    events = json.loads(tracer.stop_tracing())["traceEvents"]
    own = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    tasks = [event for event in events if (event["pid"], event["tid"]) in own and "tdur" in event]
    clock, processor = (max(task[kind] for task in tasks) / 1000 for kind in ("dur", "tdur"))
    print(f"longest task at {pace} pace: {clock:.0f} ms ({processor:.0f} ms of processor)")


def tab_megabytes():
    """The largest tab's own memory, which leaves out Chromium's shared code."""
    tabs = to_each(
        processes(),
        lambda each: "--type=renderer" in " ".join(each.cmdline()) and each.memory_info(),
    )
    return max(used.rss - used.shared for used in tabs if used) / 1e6


def memory(page, games):
    """The most after any game with the collectors left alone, then what is really in use."""
    most = 0
    for _ in range(games):
        play_and_review(page)
        most = max(most, tab_megabytes())
    print(f"most after any of {games} games: {most:.0f} MB")
    inspector = page.context.new_cdp_session(page)
    for played in (games, 2 * games):
        for _ in range(played - games):
            play_and_review(page)
        inspector.send("HeapProfiler.collectGarbage")
        page.workers[0].evaluate("gc()")  # A worker has a collector of its own.
        time.sleep(3)  # Freed pages go back to the system a little later.
        nodes = inspector.send("Memory.getDOMCounters")["nodes"]
        print(f"after {played} games and a collection: {tab_megabytes():.0f} MB, {nodes} nodes")


def play_and_review(page):
    deal(page, "game=all-fours&players=2&level=expert")
    play_on(page)
    review(page)


def main(folder, games="20"):
    sys.stdout.reconfigure(line_buffering=True)
    with Site(Path(folder)) as site, sync_playwright() as playwright:
        opening(playwright, site, 1)
        opening(playwright, site, 0.25)
        for measure, option in (
            (longest_task, "normal"),
            (longest_task, "instant"),
            (memory, int(games)),
        ):
            with tempfile.TemporaryDirectory() as profile, browser(playwright, profile) as page:
                page.goto(site.url)
                page.wait_for_selector(READY)
                measure(page, option)


if __name__ == "__main__":
    main(*sys.argv[1:])
