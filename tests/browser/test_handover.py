"""`allfours --public-url` opens the host's browser at the address in their invitations."""

import re
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PLAIN_HOST
from tests.server.support.relay import Relay
from tests.serving import free_port


@pytest.mark.slow
def test_the_host_waits_for_the_tunnel_and_arrives_with_their_games(chromium, tmp_path):
    with socket.socket() as reserved, closing(chromium.new_context()) as context:
        reserved.bind(("127.0.0.1", 0))  # Until it listens, the tunnel is down.
        port, public = free_port(), f"http://{PLAIN_HOST}:{reserved.getsockname()[1]}"
        options = ["--port", port, "--public-url", public, "--database", tmp_path / "games.db"]
        command = [sys.executable, "-m", "allfours", "--no-browser", *map(str, options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                start = next(line.split()[-1] for line in server.stdout if "/host/" in line)
                page = context.new_page()
                page.goto(start)
                page.get_by_role("link", name="Play here meanwhile").click()
                page.get_by_role("button", name="Play with friends").click()
                page.wait_for_url(re.compile("/t/"))
                invitation = page.url.replace(f"http://127.0.0.1:{port}", public)

                with page.expect_event("requestfailed", lambda sent: "server-id" in sent.url):
                    page.goto(start)
                expect(page.locator("main")).to_contain_text(f"Waiting for {public}")
                Relay(port, reserved)
                page.wait_for_url(f"{public}/")
                page.goto(invitation)
                expect(page.get_by_role("button", name="Start")).to_be_visible()
            finally:
                server.terminate()
