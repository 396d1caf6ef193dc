"""The app or a server, asked in one way."""

import re

from tests.offline.fake_browser import Tab
from tests.serving import Player


class Host:
    def __init__(self, server):
        self.tab, self.http = Tab(), server and Player(server).http

    async def ask(self, method, address, **form):
        while True:
            if self.http:
                reply = self.http.request(method, address, data=form, timeout=60)
                status, text = reply.status_code, reply.text
            else:
                asked = self.tab.send_form(address, **form) if form else None
                status, _, text = await (asked or self.tab.request(method, address))
            if status != 202:
                return status, text

    async def send(self, address, body):
        if self.http:
            return self.http.post(address, content=body).status_code
        return (await self.tab.request("POST", address, body)).status

    async def get(self, address):
        status, text = await self.ask("GET", address)
        assert status == 200, text
        return text

    async def waiting(self):
        return re.search('data-games="(.*?)"', await self.get("/habits"))[1].split()
