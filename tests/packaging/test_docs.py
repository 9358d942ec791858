import re
from pathlib import Path

from sayso.models import catalogue
from sayso.privacy.weights import DETECTORS

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def test_every_model_that_sayso_fetches_is_credited():
    listed = [each.name for each in (*catalogue.LANGUAGE_MODELS, *catalogue.ENCODERS)]
    credits = (DOCS / "credits.md").read_text("utf-8")
    names = (*listed, catalogue.EXTRACTOR, *DETECTORS)
    assert [name for name in names if f"`{name}`" not in credits] == []


def links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    return re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose)


def test_the_front_page_lists_every_page():
    pages = {f"docs/{page.name}" for page in DOCS.glob("*.md")} - {"docs/README.md"}
    assert pages - set(links(ROOT / "README.md")) == set()


def test_every_benchmark_that_is_listed_can_be_started():
    rows = re.findall(
        r"(?m)^\| (`[a-z][\w.]*[ `].*?) \|", (DOCS / "benchmarks.md").read_text("utf-8")
    )
    names = [name for row in rows for name in re.findall(r"(?:^|; )`([\w.]+)", row)]
    places = [ROOT.joinpath("tests", "benchmarks", *name.split(".")) for name in names]
    assert len(places) > 20
    assert [
        p for p in places if not (p.with_suffix(".py").exists() or (p / "__main__.py").exists())
    ] == []


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        for link in links(page):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
