"""Double clicks in WebKit, made on its display: a driver would wait for the page between them."""

import ctypes
import time

import pytest

from tests.browser.double_taps import CASES, GAPS, HELD, assert_acts_once, find_trap
from tests.browser.driving import slow
from tests.serving import eventually

_FOLLOW = """() => addEventListener("pointermove", ({ clientX, clientY }) => {
  window.pointer = [clientX, clientY];
})"""
# WebKit has no throttle, so the page is kept busy for longer than any gap.
_SLOW_DOWN = """() => addEventListener("click", () => {
  for (const until = performance.now() + 800; performance.now() < until; );
}, { once: true })"""


class Mouse:
    def __init__(self, display):
        self._x11, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x11.XOpenDisplay(display.encode()))

    def close(self):
        self._x11.XCloseDisplay(self._display)

    def find_page(self, page, x=200, y=300):
        page.evaluate(_FOLLOW)
        for step in (5, 0):
            self._move(x + step, y)
            time.sleep(0.2)
        across, down = eventually(lambda: page.evaluate("() => window.pointer"))
        self._corner = x - round(across), y - round(down)

    def twice(self, point, gap):
        self._move(point[0] + self._corner[0], point[1] + self._corner[1])
        for down, wait in ((True, HELD), (False, gap), (True, HELD), (False, 0)):
            self._test.XTestFakeButtonEvent(self._display, 1, down, ctypes.c_ulong(0))
            self._x11.XFlush(self._display)
            time.sleep(wait)

    def _move(self, x, y):
        self._test.XTestFakeMotionEvent(self._display, -1, x, y, ctypes.c_ulong(0))
        self._x11.XFlush(self._display)


@pytest.fixture
def mouse(display):
    yield (opened := Mouse(display))
    opened.close()


EVERY_WAY = [(gap, slowed) for gap in GAPS for slowed in (False, True)]


@pytest.mark.parametrize(
    ("name", "ways"),
    [("bid", [(0.45, False), (0.2, True)]), *(slow(name, EVERY_WAY) for name in CASES)],
    ids=lambda value: value if isinstance(value, str) else f"{len(value)} ways",
)
def test_a_double_click_at_the_table_acts_once(launch, server, mouse, name, ways):
    page = launch("webkit", server.url)
    mouse.find_page(page)
    point = find_trap(page, server, CASES[name])
    for gap, slowed in ways:

        def double_click(gap=gap, slowed=slowed):
            if slowed:
                page.evaluate(_SLOW_DOWN)
            mouse.twice(point, gap)

        assert_acts_once(page, server, CASES[name], double_click)
