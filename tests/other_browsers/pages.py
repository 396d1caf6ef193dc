"""WebKit and Firefox as Debian builds them, which Playwright cannot drive.

Each has the few methods of Playwright's page that the helpers in `tests.browser` call.
"""

import base64
import itertools
import json
import os
import re
import subprocess
import warnings
from contextlib import ExitStack
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

from allfours.server.base.guard import COOKIE
from tests.serving import PATIENCE, eventually

_POINT_ON = """([selector, words]) => {
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.checkVisibility() && !each.disabled && each.textContent.includes(words));
  const moves = ({ playState, effect }) => playState === "running" &&
    effect.target.contains(found) && effect.getComputedTiming().endTime < Infinity;
  const loaded = document.readyState === "complete"; // Until then, no script may be listening.
  if (!found || !loaded || document.getAnimations().some(moves)) return null;
  const inSight = () => {
    const box = found.getBoundingClientRect();
    return [0.5, 0.15] // Cards overlap, so only their left edge may show.
      .map((across) => [box.x + across * box.width, box.y + box.height / 3].map(Math.round))
      .find(([x, y]) => [-3, 3].every((d) => found.contains(document.elementFromPoint(x, y + d))));
  };
  if (!inSight()) found.scrollIntoView({ block: "center", behavior: "instant" });
  return inSight();
}"""

# WebKit's driver has no log, so a page's errors are known only from the first call in it.
# GTK's scroll bars, unlike a phone's, take the clicks of whatever lies under them.
_PREPARE_WEBKIT = """if (!window.failures) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { scrollbar-width: none !important }");
  document.adoptedStyleSheets.push(sheet);
  window.failures = [];
  addEventListener("error", (event) => failures.push(event.message));
  addEventListener("unhandledrejection", (event) => failures.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => failures.push(event.violatedDirective));
}"""
# After a resize, this WebKit may go on using the old size's media rules until a sheet is removed.
# The cards keep their old places until it draws a frame.
_RESTYLE = """async () => {
  document.adoptedStyleSheets.push(new CSSStyleSheet());
  document.body.getBoundingClientRect();
  document.adoptedStyleSheets.pop();
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}"""


class Page:
    """A browser with one page and a profile of its own."""

    def __init__(self):
        self._started = ExitStack()

    def close(self):
        self._started.close()

    def evaluate(self, function, argument=None):
        """Call a function in the page, and wait for its result. Both ways, values go as JSON."""
        call = f"({function})(JSON.parse(given))"
        source = f"async (given) => JSON.stringify((await {call}) ?? null)"
        return json.loads(self._call(source, json.dumps(argument)))

    @property
    def url(self):
        return self.evaluate("() => location.href")

    def wait_for(self, selector, words=""):
        """Until something that matches can be seen and touched. Returns where."""
        try:
            return eventually(lambda: self.evaluate(_POINT_ON, [selector, words]))
        except AssertionError as error:
            error.add_note(f"The page says: {self.evaluate('() => document.body.innerText')}")
            raise

    def click(self, selector, words=""):
        self._click_at(*self.wait_for(selector, words))

    def fill(self, selector, text):
        self.click(selector)
        self._type(text)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._screenshot()))


class WebKit(Page):
    def start(self, driver, display, folder):
        self.errors = []
        # The toolbar would keep the window wider than a phone.
        (style := folder / ".config/gtk-3.0/gtk.css").parent.mkdir(parents=True)
        style.write_text("* { min-width: 0; margin: 0; padding: 0; }")
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        options.timeouts = {"script": 1000 * PATIENCE}
        variables = {
            "DISPLAY": display,
            "HOME": str(folder),
            "NO_AT_BRIDGE": "1",
        }
        service = webdriver.WebKitGTKService(driver, env={"PATH": os.environ["PATH"], **variables})
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Its own.
            self._driver = self._started.enter_context(webdriver.WebKitGTK(options, service))

    def goto(self, url):
        self._driver.get(url)

    @property
    def cookie(self):
        return self._driver.get_cookie(COOKIE)["value"]

    def reload(self):
        self._driver.refresh()

    def set_viewport_size(self, size):
        frame = self.evaluate("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(size["width"] + frame[0], size["height"] + frame[1])
        eventually(
            lambda: self.evaluate("() => ({width: innerWidth, height: innerHeight})") == size
        )
        self.evaluate(_RESTYLE)

    def _call(self, source, argument):
        called = f"({source})(arguments[0]).then((result) => [result, failures.splice(0)])"
        result, errors = self._driver.execute_script(f"{_PREPARE_WEBKIT} return {called}", argument)
        self.errors += errors
        return result

    def _click_at(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def _type(self, text):
        self._driver.switch_to.active_element.send_keys(text)

    def _screenshot(self):
        return self._driver.get_screenshot_as_base64()


class Firefox(Page):
    """Through WebDriver BiDi, which it speaks itself. Debian has no geckodriver."""

    def start(self, program, folder, preferences):
        lines = (f"user_pref({json.dumps(each)[1:-1]});\n" for each in preferences.items())
        (folder / "user.js").write_text("".join(lines))
        self.errors, self._numbers, log = [], itertools.count(), folder / "firefox.log"
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        with log.open("w") as output:
            variables = os.environ | {"HOME": str(folder)}
            process = subprocess.Popen(command, stdout=output, stderr=output, env=variables)
        self._started.enter_context(process)
        self._started.callback(process.terminate)
        address = eventually(lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()))[1]
        link = connect(f"{address}/session", proxy=None, max_size=None, max_queue=None)
        self._socket = self._started.enter_context(link)
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._context, wait="complete")

    def set_viewport_size(self, size):
        self._ask("browsingContext.setViewport", context=self._context, viewport=size)

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def _call(self, source, argument):
        outcome = self._ask(
            "script.callFunction",
            functionDeclaration=source,
            arguments=[{"type": "string", "value": argument}],
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return outcome["result"]["value"]

    def _act(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])

    def _click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *press)

    def _type(self, text):
        kinds = ("keyDown", "keyUp")
        self._act("key", *({"type": kind, "value": key} for key in text for kind in kinds))

    def _screenshot(self):
        return self._ask("browsingContext.captureScreenshot", context=self._context)["data"]
