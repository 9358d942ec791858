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
