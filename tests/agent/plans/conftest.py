import pytest

from tests.fakes import ScriptedEngine

FILLER = "Headings are for convenience, and clause {} of the schedule does not affect the rest. "
CONTRACTS = {
    "Acme contract.md": "Signed on 2 January 2026.\n\nThe report is due by 3 March 2027. "
    "The fee is £1,200.",
    "Birch contract.md": "Invoices are payable within 30 days. The deposit is £300.",
    "Cedar contract.md": "The work must be finished no later than 2026-11-05.",
}


class Judge(ScriptedEngine):
    """Scores options by a function of the last message, so that no test counts the calls."""

    def __init__(self):
        super().__init__()
        self.judge = lambda text, option: -10.0

    def score(self, prompt, options, cancelled=None):
        self.prompts.append(prompt)
        return [self.judge(prompt.messages[-1].content, option.strip()) for option in options]


@pytest.fixture
def engine():
    return Judge()


@pytest.fixture
def contracts(folder):
    (folder / "Legal").mkdir()
    for name, text in CONTRACTS.items():
        (folder / "Legal" / name).write_text(text)
    (folder / "Home" / "lease.md").unlink()
    return folder / "Legal"


@pytest.fixture
def long_file(folder):
    """Three budgets of text, with one deadline in each third."""
    sections = [
        f"# Section {n}\n\n{''.join(map(FILLER.format, range(90)))}\n\nPay by {n} June 2027."
        for n in (1, 2, 3)
    ]
    (folder / "handbook.md").write_text("\n\n".join(sections))
    return folder / "handbook.md"
