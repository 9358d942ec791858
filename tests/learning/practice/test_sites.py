import http.client
import re
from html import unescape
from random import Random
from urllib.parse import urlencode

import pytest

from sayso.learning.practice.reward import rank_on_site
from sayso.learning.practice.sites import plans
from sayso.learning.practice.sites.errands import ERRANDS, errand
from sayso.learning.practice.sites.layout import site_at
from sayso.learning.practice.sites.server import Portal


@pytest.fixture(scope="module")
def portal():
    portal = Portal()
    yield portal
    portal.close()


def request(portal, path, form=None):
    connection = http.client.HTTPConnection(*portal.server_address)
    connection.request("GET" if form is None else "POST", path, form and urlencode(form))
    status = connection.getresponse().status
    connection.close()
    return status


def crawl(portal):
    """The markup of each page that a reader can reach, and how many clicks away it is."""
    found, pending = {}, [("/", 0)]
    for path, depth in pending:
        if path not in found and path != portal.site.log_out[1]:
            markup = unescape(portal.markup(path))
            found[path] = markup, depth
            links = re.findall(r'<a href="([^"]+)"', markup)
            asked = re.findall(
                r'<form action="([^"]+)">(?:<input[^>]+"view" value="(\d+)")?', markup
            )
            links += [f"{action}?view={view}" if view else action for action, view in asked]
            pending += [(link, depth + 1) for link in links]
    return found


def form_for(site, goal):
    """What a browser would send after these changes."""
    *sets, send = goal
    fields = [
        each for page in site.pages.values() if page.save[1] == send.target for each in page.fields
    ]
    form = {each.name: each.value for each in fields}
    for change in sets:
        for field in fields:
            if field.control == "radio" and change.target in field.options:
                form[field.name] = change.target
            elif field.label == change.target:
                form[field.name] = change.value
    return {name: value for name, value in form.items() if value != "off"}


@pytest.mark.parametrize("domain", plans.domains())
def test_each_goal_can_be_reached_and_meets_its_errand(portal, domain):
    for number in range(3):
        site = site_at(place := f"site:{domain}-{number}")
        portal.show(site)
        pages = crawl(portal)
        assert pages.keys() == site.pages.keys()
        assert max(pages[path][1] for path, page in site.pages.items() if page.plan) <= 3
        for made in filter(None, (errand(kind, place, site, Random(number)) for kind in ERRANDS)):
            portal.show(site)
            last = made.goal[-1]
            assert rank_on_site(made, portal.ledger, "/") is None
            if last.kind == "send":
                assert sum(f'action="{last.target}"' in markup for markup, _ in pages.values()) == 1
                assert request(portal, last.target, form_for(site, made.goal)) == 303
            assert rank_on_site(made, portal.ledger, last.target) == 0
            assert request(portal, site.log_out[1]) == 200
            assert rank_on_site(made, portal.ledger, last.target) is None


def test_what_a_site_lacks_is_not_found(portal):
    portal.show(site_at("site:bank-1"))
    assert (request(portal, "/nowhere"), request(portal, "/", {})) == (404, 404)
    assert portal.ledger == {}
    assert site_at("site:nothing-1") is site_at("sample") is None


def test_every_wording_in_the_library_names_its_value_or_row():
    own = [page for domain in plans.domains().values() for page in domain.pages.values()]
    for page in [*own, *plans.common_pages().values()]:
        asks = [(each.ask, "{value}") for each in (*page.choices, *page.texts)]
        asks += [(act.ask, "{item}") for act in (page.rows.acts if page.rows else ())]
        for ask, slot in asks:
            assert all(slot in each for each in re.sub(r"\[[^\]]*\]", "", ask).split("|")), ask
        options = [option for each in page.choices for option in plans.entries(each.options)]
        assert len(options) == len(set(options)), page.title
