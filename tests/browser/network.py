"""Replies that are late or lost, in an order that the test chooses."""

from contextlib import contextmanager

from tests.serving import eventually


@contextmanager
def lost(page, address):
    """Within it, no request for that address reaches the server. Open the page with `dropouts`."""
    page.route(address, lambda route: route.abort())
    yield
    page.unroute(address)


class Delayed:
    """Holds back each request for an address until the test lets it through."""

    def __init__(self, page, address):
        self.page, self.address, self.held, self.holding = page, address, [], True
        page.route(
            address, lambda route: self.held.append(route) if self.holding else route.fallback()
        )

    def wait_for(self, count):
        # Playwright calls the handler only while it is being called itself.
        eventually(lambda: self.page.wait_for_timeout(1) or len(self.held) >= count)

    def release(self, count=1):
        """Wait for exactly so many, and answer them newest first. Later ones are not held."""
        self.wait_for(count)
        assert len(self.held) == count
        self.holding = False
        for route in reversed(self.held):
            with self.page.expect_event("requestfinished", lambda done, r=route: done == r.request):
                route.continue_()
