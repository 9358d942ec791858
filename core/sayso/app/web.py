"""The browser's part of the user's data: kept log-ins, the search provider, and the demo shop."""

import re
import threading
from typing import TYPE_CHECKING

from sayso.errors import InputError, SaysoError
from sayso.store import Store
from sayso.store.settings import Settings
from sayso.tools.web import addresses
from sayso.tools.web.protocol import Browser
from sayso.tools.web.tab import Tab
from sayso.workers.browsing import NO_BROWSER

if TYPE_CHECKING:
    from sayso.tools.web.shop import Shop


class Web:
    def __init__(self, store: Store, browser: Browser | None) -> None:
        self._store = store
        self._browser = browser
        self._mutex = threading.Lock()
        self._shop: Shop | None = None

    def start_shop(self, port: int | None = None) -> str:
        """Serve the demo shop on loopback until `Sayso.close`, and return its address."""
        from sayso.tools.web.shop import USUAL_PORT, Shop

        with self._mutex:
            try:
                self._shop = self._shop or Shop(USUAL_PORT if port is None else port)
            except (OSError, OverflowError) as error:
                if port is not None:
                    raise InputError(f"Port {port} cannot be used: {error}.") from error
                self._shop = Shop()
            return self._shop.url

    def set_search(self, address: str | None) -> None:
        """The page that searches the web, with `{query}` for the words. None restores the usual."""
        url = addresses.complete(address.strip()) if address else Settings().search
        if why := addresses.refusal(url, {addresses.site_of(url)}):
            raise InputError(why)
        if not re.search(r"//[^/?]+[/?].*\{query\}", url):
            raise InputError("Put {query} where the words go, as in example.org/search?q={query}.")
        self._store.settings.update(search=url)

    def logins(self) -> list[str]:
        """The sites to which the user asked to stay logged in."""
        return list(self._store.browsing.logins())

    def keep_login(self, task: str) -> str:
        """Give later tasks this one's cookies for the site that it is on. Returns the site."""
        page = self._tab(task).attach(claim=False)
        site = addresses.site_of(page.url)
        host = re.sub(r":\d+$", "", site).strip("[]")
        domains = {c: re.findall(r"; domain=\.?([^;]+)", c)[-1:] for c in page.session.cookies}
        own = [c for c, found in domains.items() for domain in found if _are_kin(host, domain)]
        if not own:
            raise InputError("This page has set no cookie, so there is no log-in to keep.")
        self._store.browsing.keep_login(site, own)
        return site

    def forget_login(self, site: str) -> None:
        if not self._store.browsing.forget_login(site):
            raise InputError(f"No log-in is kept for {site}. `sayso web logins` lists them.")

    def was_used(self, task: str | None = None) -> bool:
        """Whether this task, or any, has opened a page. Cheap."""
        sql = "SELECT 1 FROM events WHERE type = 'browsed' AND task = coalesce(?, task) LIMIT 1"
        return bool(self._store.db.value(sql, task))

    def show(self, task: str) -> None:
        """Have the browser hold the task's page, filled in as it was, and log the user's moves."""
        page = self._tab(task).attach(claim=False)
        if not page.url:
            raise SaysoError(page.trouble.text if page.trouble else "This task has opened no page.")

    def close(self) -> None:
        with self._mutex:
            shop, self._shop = self._shop, None
        if shop:
            shop.close()

    def _tab(self, task: str) -> Tab:
        if self._browser is None:
            raise SaysoError(NO_BROWSER)
        self._store.log.task(task)
        return Tab(self._store, self._browser, task)


def _are_kin(host: str, domain: str) -> bool:
    return f".{host}".endswith(f".{domain}") or domain.endswith(f".{host}")
