"""Several drafts of one text, for the user to choose from."""

import re
from dataclasses import replace

from sayso.agent.choices import Choice, Record, settle, table_of
from sayso.agent.composing import compose
from sayso.agent.numbers import with_digits
from sayso.agent.work import Result, Work
from sayso.events import Option
from sayso.memory.styles import TRAITS
from sayso.tools.documents import Document
from sayso.tools.tables import Row

_SEVERAL = re.compile(
    r"\b(?P<count>two|three|four|five|[2-5]|a few|a couple of|several|some) "
    r"(?:different |alternative )?(?:versions|drafts|variants|variations|alternatives) (?:of|for) ",
    re.IGNORECASE,
)
_USUAL_COUNT = 3


def are_wanted(work: Work) -> bool:
    """A provider writes them all in one reply, since each call to it is a disclosure."""
    return bool(_SEVERAL.search(work.words)) and not (work.remote or work.request.ask_where)


def chosen_version(work: Work, documents: list[Document]) -> Result:
    said = with_digits(next(_SEVERAL.finditer(work.words))["count"].lower())
    count = int(said) if said.isdecimal() else _USUAL_COUNT
    one = replace(work, words=_SEVERAL.sub("", work.words))
    written = (
        compose(replace(one, again=work.again * count + n), "write", documents)
        for n in range(count)
    )
    drafts = list({draft.reply: draft for draft in written}.values())
    records: list[Record] = [
        {
            "Name": f"Version {number}",
            "Words": len(draft.reply.split()),
            **{name: bool(t.shown_by(draft.reply)) for name, t in TRAITS.items() if t.shown_by},
        }
        for number, draft in enumerate(drafts, 1)
    ]

    def with_text(option: Option, row: Row) -> Option:
        return option.model_copy(update={"detail": drafts[row.number].reply})

    table = table_of("all", records)
    choice = Choice(table, "", "draft", "version", "Which version?", False, with_text)
    chosen = settle(work, choice)
    draft = drafts[chosen.row.number]
    told = [f"I took {chosen.name.lower()}. {chosen.why}"] if chosen.for_the_user else []
    return replace(draft, notes=(*told, *draft.notes))
