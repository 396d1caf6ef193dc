"""Two processes behind nginx and TLS, configured as the hosting page says."""

import secrets
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from allfours.present.shared.qr import qr_code
from allfours.server.base import limits
from tests.server.support.manual import example
from tests.server.support.programs import open_folder, program, self_signed, together
from tests.serving import PATIENCE, Player, Server, eventually, free_port

NAME = "cards.example.org"
_FRAME = """
daemon off; pid nginx.pid; events {}
http { client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
uwsgi_temp_path uwsgi; scgi_temp_path scgi; include site.conf; }
"""


@pytest.fixture(scope="module")
def site(postgres):
    nginx = program("nginx", "nginx-light")
    port, database = free_port(), postgres.new_database()
    public = f"https://{NAME}:{port}"
    options = ("--public-url", public, "--per-address", 1)
    with (
        open_folder() as folder,
        together(*(Server(folder, *options, database=database) for _ in range(2))) as (
            first,
            second,
        ),
    ):
        certificate, _ = self_signed(folder, NAME)
        changes = {
            "127.0.0.1:4747": f"127.0.0.1:{first.port}",
            "# server 127.0.0.1:4748": f"server 127.0.0.1:{second.port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            f"/etc/letsencrypt/live/{NAME}": folder,
            "/var/log/nginx": folder,
        }
        (folder / "site.conf").write_text(example("upstream", changes))
        (folder / "nginx.conf").write_text(_FRAME)
        with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
            try:
                eventually(lambda: _listens(port))
                tls = ssl.create_default_context(cafile=certificate)
                # The socket client reads in one thread while it writes in another, and TLS 1.3's
                # late session tickets can then make it lose its request.
                tls.maximum_version = ssl.TLSVersion.TLSv1_2
                yield SimpleNamespace(
                    url=public, port=port, tls=tls, servers=(first, second), folder=folder
                )
            finally:
                proxy.terminate()


def _listens(port):
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True


class Visitor(Player):
    """Asks for the public name, with no look-up, at nginx's port on loopback."""

    def __init__(self, site, address="127.0.0.1", **headers):
        super().__init__(site)
        self.address, self.headers = address, self.headers | {"Origin": site.url} | headers

        def name_the_site(request):
            request.extensions["sni_hostname"] = NAME

        self.http = httpx.Client(
            base_url=f"https://127.0.0.1:{site.port}",
            headers={"Host": f"{NAME}:{site.port}"} | self.headers,
            transport=httpx.HTTPTransport(verify=site.tls, local_address=address),
            event_hooks={"request": [name_the_site]},
            trust_env=False,
            timeout=PATIENCE,
        )

    def connect(self, table_id):
        site, self.table_id = self.server, table_id
        self.socket = connect(
            f"wss://{NAME}:{site.port}/t/{table_id}/socket",
            sock=socket.create_connection(("127.0.0.1", site.port), None, (self.address, 0)),
            ssl=site.tls,
            additional_headers=self.headers,
            max_queue=None,
        ).__enter__()
        return self


def test_links_codes_and_cookies_are_for_the_public_address(site):
    host = Visitor(site).open("friends")
    page, link = host.http.get(f"/t/{host.table_id}"), f"{site.url}/t/{host.table_id}"
    assert f'"{link}"' in page.text
    assert qr_code(link) in page.text
    assert page.headers["set-cookie"].endswith("HttpOnly; SameSite=Lax; Secure")
    assert f"{site.url}/device#" in host.http.post("/device/link").text
    assert "127.0.0.1" not in page.text


def test_other_hosts_and_origins_are_refused(site):
    table_id = Visitor(site).open("friends").table_id
    assert Visitor(site, Host="other.example").http.get("/").status_code == 403
    stranger = Visitor(site, Origin="https://other.example")
    assert stranger.http.post("/tables").status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        stranger.connect(table_id)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has many loopback addresses")
def test_limits_follow_the_visitors_address_and_not_what_it_claims(site):
    def new_browser_makes_a_table(address):
        claimed = {"X-Forwarded-For": f"192.0.2.{secrets.randbelow(250)}"}
        return Visitor(site, address, **claimed).http.post("/tables").status_code

    shares = round(limits.TABLES.burst) * len(site.servers)
    statuses = [new_browser_makes_a_table("127.0.0.2") for _ in range(shares + 20)]
    assert (statuses[0], 429 in statuses) == (303, True)
    assert new_browser_makes_a_table("127.0.0.3") == 303


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has many loopback addresses")
def test_a_tables_seats_go_to_one_process_and_tables_to_both(site):
    homes = set()
    for _ in range(40):
        host = Visitor(site, "127.0.0.4").open("friends")
        guest = Visitor(site, "127.0.0.5").join(host.table_id).do("sit", seat=1)
        host.until(lambda update: not any(seat["away"] for seat in update["info"]["seats"]))
        present = eventually(lambda at=host.table_id: _both_present(site.servers[0].table(at)))
        (home,) = {each.process for each in present}
        host.leave(), guest.leave()
        homes.add(home)
        if len(homes) == 2:
            return
    pytest.fail("every table went to the same process")


def _both_present(table):
    return len(table.info.present) == 2 and table.info.present.values()


def test_a_game_outlasts_each_process_in_turn(site):
    host = Visitor(site).open("friends")
    guest = Visitor(site).join(host.table_id).do("sit", seat=1)
    host.until(lambda update: update["info"]["seats"][1]["taken"])
    host.start()
    for server in site.servers:
        server.kill()
        turn = max(each.latest["turn"] for each in (host, guest))
        for each in (host, guest):
            assert each.join(host.table_id).latest["turn"] == turn
        acting, waiting = (host, guest) if host.choices else (guest, host)
        acting.play()
        waiting.until(lambda update, turn=turn: update["turn"] > turn)
        server.start()
    assert host.table_id not in (site.folder / "allfours.log").read_text()
