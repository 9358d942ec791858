"""Which requests become long jobs, and what is taken to be wanted."""

import pytest

from sayso.agent import planner
from sayso.agent.plans.asking import Files, asked_in
from sayso.agent.plans.routing import with_long_jobs
from sayso.agent.plans.topics import topics_in
from sayso.agent.progress import Progress
from sayso.tools.workspace import Workspace
from tests.fakes import ScriptedEngine, ScriptedResources


@pytest.fixture
def routed(store, folder, contracts):
    (folder / "Minutes May.md").write_text("Nothing yet.")
    workspace, engine = Workspace([folder]), ScriptedEngine()
    resources = ScriptedResources(store, engine)
    caller = type("Caller", (), {"engine": engine})

    def routed(words):
        steps = with_long_jobs(
            planner._for_request(resources, caller, words, Progress()), workspace
        )
        found = []
        for step in steps:
            asked = step.tool == "gather" and asked_in(step.request, Files(workspace))
            topics = topics_in(asked.wanted) if asked else []
            kinds = (" ".join([*t.about, t.sense or t.form or ""]).strip() for t in topics)
            found.append("+".join(kinds) or step.tool.upper())
        return ", ".join(found)

    return routed


GATHERED = {
    "list every deadline in these 30 contracts": "deadline",
    "What deadlines do I have in these contracts?": "deadline",
    "what are the deadlines in the Acme contract": "deadline",
    "Can you go through all the contracts and list the deadlines?": "deadline",
    "Read every file in this folder and give me all the due dates": "deadline",
    "I need a list of all deadlines across the agreements, with the file of each": "deadline",
    "List every deadline in these contracts. Include the file name for each.": "deadline",
    "From the contracts in Legal, extract all payment deadlines": "payment deadline",
    "list all deadlines": "deadline",
    "I have 30 contracts here. List every deadline in them.": "deadline",
    "Tell me every date by which something has to be done in the contracts": "deadline",
    "Go through the contracts and make a list of all the deadlines": "deadline",
    "For every contract in the folder, list the counterparty": "organisation",
    "every deadline in the contracts please": "deadline",
    "what's due when across my contracts?": "deadline",
    "Summarise all the deadlines in the contracts": "deadline",
    "list all deadlines and amounts in the contracts": "deadline+money",
    "Make a timeline of all dates in these documents": "date",
    "For each contract, tell me the notice period": "notice period",
    "How much is the late fee in each of the contracts?": "late fee money",
    "When does each contract expire?": "expire date",
    "Who signed each contract?": "signed party",
    "Collect the names of everyone mentioned in these files": "person",
    "what do we have to do under these agreements?": "duty",
    "find all the tenant's obligations in the contracts": "tenant duty",
    "List the action items assigned to Priya in the minutes": "Priya action",
    "what are all the to-dos in my meeting notes": "action",
    "pull out every email address and phone number from the documents": "email+phone",
    "Find all mentions of arbitration in the contracts": "arbitration",
    "What do the contracts say about termination?": "termination",
    "List each contract's reference number": "reference number code",
    "list all the deadlines in the contracts and save them as d.xlsx": "deadline, SAVE",
    "Gather the fees from the contracts into fees.csv": "fee money, SAVE",
    "Summarise all the contracts in the Legal folder": "SUMMARISE",
    "Give me a one-line summary of each contract": "SUMMARISE",
    "what are these documents about?": "SUMMARISE",
}
LEFT_ALONE = [
    "list all the PDFs in Downloads",
    "list all files in the Legal folder",
    "List the contracts",
    "Find every file that mentions Acme",
    "list all the planets",
    "List all the risks of smoking",
    "list all the countries in Europe",
    "list everything on my shopping list",
    "list all expenses over 50",
    "List all the amounts in expenses.csv",
    "When does the Acme contract end?",
    "How much do we pay Acme each month?",
    "Who signed the Birch contract?",
    "Move all the contracts to Home",
    "delete every email address in the contracts",
    "Write a letter listing all my complaints",
    "i need a thank you letter for Mrs Adeyemi, as a pdf in Home",
    "What are the key points of a good contract?",
]


def test_requests_over_documents_are_told_by_their_grammar(routed):
    assert {words: routed(words) for words in GATHERED} == GATHERED


def test_other_requests_are_left_alone(routed):
    assert [words for words in LEFT_ALONE if not routed(words).isupper()] == []
