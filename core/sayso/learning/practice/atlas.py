"""The world model's memory: the pages of each site, by the change that brings each about."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from sayso.agent.web.ways import place_of
from sayso.events.forks import Change
from sayso.learning.practice.records import Episode
from sayso.tools.web.page import Control, Page, Session

START = "start"


class Atlas:
    def __init__(self, episodes: Iterable[Episode] = ()) -> None:
        self._sites: dict[str, dict[str, Page]] = defaultdict(dict)
        for episode in episodes:
            self.add(episode.exercise.place, episode.pages)

    def add(self, site: str, pages: Mapping[str, Page]) -> None:
        self._sites[site] |= pages

    def pages(self, site: str) -> Mapping[str, Page]:
        return self._sites.get(site, {})


def key_of(change: Change, before: Page) -> str:
    here = f" on {place_of(before.url)}" * (change.kind == "reveal")
    return f"{change.kind} {change.target}{here}"


def kept(page: Page) -> Page:
    """Without its cookies."""
    return page.model_copy(update={"session": Session()})


def after(
    pages: Mapping[str, Page], page: Page, control: Control | None, change: Change
) -> Page | None:
    """The page that a change would leave. None if no such page has been seen."""
    if change.kind == "nothing":
        return page
    if change.kind != "set" or control is None:
        return pages.get(key_of(change, page))

    def changed(each: Control) -> Control:
        if each == control:
            state = (
                {"value": change.value}
                if each.checked is None
                else {"checked": change.value == "on"}
            )
            return each.model_copy(update={**state, "filled": True})
        is_rival = each.role == control.role == "radio" and each.group == control.group
        return each.model_copy(update={"checked": False}) if is_rival else each

    return page.model_copy(update={"controls": tuple(map(changed, page.controls))})


def distances(pages: Mapping[str, Page], target: str) -> dict[str, int]:
    """How many links and forms lie between each place and the target, where any lead there."""
    sources = defaultdict(set)
    for page in pages.values():
        addresses = [*(each.action for each in page.forms), *(each.href for each in page.controls)]
        for address in set(filter(None, addresses)):
            sources[place_of(address)].add(place_of(page.url))
    found, queue = {target: 0}, [target]
    for place in queue:
        for source in sorted(sources[place] - found.keys()):
            found[source] = found[place] + 1
            queue.append(source)
    return found


def closed(pages: Mapping[str, Page]) -> dict[str, Page]:
    """Without the links that lead off the map.

    A goal can only be imagined on a page that is known. With those links left in, the self-model
    would learn that whatever kind of link goes unexplored in practice leads nowhere.
    """
    known = {place_of(page.url) for page in pages.values()}

    def within(page: Page) -> Page:
        own = (c for c in page.controls if not c.href or place_of(c.href) in known)
        return page.model_copy(update={"controls": tuple(own)})

    return {key: within(page) for key, page in pages.items()}
