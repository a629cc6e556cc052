"""Holding a page's requests back."""


class SlowLine:
    """Holds the requests to an address until they are let go."""

    def __init__(self, page, address):
        self.page, self.address, self.held = page, address, []
        page.route(address, self._hold)

    def _hold(self, route):
        self.held.append(route)

    def let_go(self):
        for route in self.held:
            route.continue_()
        self.page.unroute(self.address)
