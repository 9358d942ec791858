"""Reading a page of 5,000 elements: `python -m tests.benchmarks.web.large_page`.

The time runs from the order to the finished listing, through the offscreen browser's pipe. Tokens
are the 360M model's own. The peer is the whole markup.
"""

import statistics
import time

from tokenizers import Tokenizer

from sayso.models.downloads import require_folder
from sayso.tools.web.addresses import site_of
from sayso.tools.web.listing import listing
from sayso.tools.web.protocol import Order
from sayso_desktop.browser import OffscreenBrowser
from tests.web.sites import Site

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
_CARD = """<li class="card"><div class="top"><h3><a href="/item/{n}">Walnut shelf {n}</a></h3></div>
<p class="about">Oiled by hand, <b>{n} cm</b> wide</p><span class="price">£{n}.50</span>
<form method="post"><input name="quantity" value="1"><button>Add to basket</button></form></li>"""


def main():
    tokenizer = Tokenizer.from_file(str(require_folder(MODEL) / "tokenizer.json"))

    def count(text):
        return len(tokenizer.encode(text).ids)

    markup = f"<h1>Shelves</h1><ul>{''.join(_CARD.format(n=n) for n in range(1, 501))}</ul>"
    site, browser, times = Site({"/": markup}), OffscreenBrowser(), []
    browser.perform(Order(task="t", action="open", text=site.url, sites=(site_of(site.url),)))
    for _ in range(11):
        began = time.perf_counter()
        page = browser.perform(Order(task="t", action="look"))
        seen = listing(page, lambda text: "shelf 77" in text, count)
        times.append((time.perf_counter() - began) * 1000)
    browser.close()
    site.close()
    print(f"{markup.count('<') - markup.count('</'):,} elements")
    print(f"{statistics.median(times):.0f} ms at the median of 11, and {max(times):.0f} at most")
    print(f"{count(seen.text):,} tokens, against {count(markup):,} for the markup")


if __name__ == "__main__":
    main()
