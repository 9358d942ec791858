"""Whatever our own parsers are given, they end with a sound result or a plain refusal."""

import csv
import io
import json
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from sayso import tools
from sayso.agent.criteria.reading import read_criteria
from sayso.agent.harness import dates, literals, numbers, read_tools
from sayso.agent.numbers import with_digits
from sayso.agent.web.aims import aims_in
from sayso.agent.web.wishes import wishes_in
from sayso.assets import asset
from sayso.learning.reading import read_examples
from sayso.memory import statements
from sayso.privacy.restoring import restore, restore_stream
from sayso.privacy.secrets import without_secrets
from sayso.privacy.standins import StandIns
from sayso.rules import money, typed
from sayso.rules.reading import read_words
from sayso.tools.calculate import calculate, format_number
from sayso.tools.documents import parse_document, passages
from sayso.tools.servers.definitions import defined, entries_in
from sayso.tools.tables import TABLES, parse_table, read_table
from sayso.tools.tables.values import parse_amount, parse_date
from sayso.tools.web import addresses, secrecy
from tests.faults.fuzzing import MARKUP, NUMBERS, ODD, WORDS, cases, mangled, or_refused, soup

SAMPLE = asset("sample")
RECORDS = [{"name": "Tea", "price": 2.5, "at": {"day": "2026-03-14"}}, {"name": "Jam", "price": 3}]
SEEDS = {
    "a.csv": 'Stock\n\nname;price;day\nTea;2,50 €;14.03.2026\n"Jam; red";3,00 €;\nTotal;5,50 €;\n',
    "a.tsv": "name\tprice\nTea\t2.5\nJam\t3\n",
    "a.json": json.dumps({"items": RECORDS}, indent=1),
    "a.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "a.md": "# List\n\n1. Tea\n2. Jam\n\n- [ ] the end\n",
    "a.html": "<meta charset=cp1252><h1>Tea</h1><ol><li>the</ol><table><tr><td>a<td>b</table>",
    "a.eml": SAMPLE / "Home" / "Insurance renewal.eml",
    "a.docx": SAMPLE / "Downloads" / "Lentil soup.docx",
    "a.xlsx": SAMPLE / "Work" / "Expenses.xlsx",
    "a.pdf": SAMPLE / "Downloads" / "ticket.pdf",
}


def seed(name):
    return each.read_bytes() if isinstance(each := SEEDS[name], Path) else each.encode()


def count(name):
    return 12 if name.endswith(("x", "pdf")) else 100


@pytest.mark.parametrize("name", SEEDS)
def test_a_mangled_file_is_read_or_refused(name):
    for chance in cases(name, count(name)):
        with or_refused(content := mangled(chance, seed(name))):
            document = parse_document(Path(name), content)
            document.text.encode()
            assert all(each.text in document.text for each in passages(document))


@pytest.mark.parametrize("name", SEEDS)
def test_an_edit_of_a_mangled_file_is_refused_or_can_be_read_again(name, tmp_path):
    workspace, path = tools.Workspace([tmp_path]), tmp_path / name
    for chance in cases(f"edit {name}", count(name) // 2):
        path.write_bytes(content := mangled(chance, seed(name)))
        text, change = soup(chance, ODD, NUMBERS, MARKUP, most=3), None
        with or_refused((content, text)):
            plans = [
                (tools.plan_append, text),
                (tools.plan_replace, chance.choice(("the", "Tea")), text),
            ]
            if path.suffix in TABLES and (table := read_table(path)).rows:
                row, column = chance.choice(table.rows).number, chance.choice(table.columns).name
                plans += [
                    (tools.plan_set_cell, row, column, text),
                    (tools.plan_append_row, {column: text}),
                    (tools.plan_remove_row, row),
                ]
            parse_document(path, content)
            plan, *arguments = chance.choice(plans)
            change = plan(workspace, path, *arguments)
            change.preview.encode()
        is_mixed = content.decode(errors="ignore").encode() != content and path.suffix[-1] != "x"
        for new in change.contents.values() if change and not is_mixed else ():
            parse_document(path, new)


@pytest.mark.parametrize("suffix", [".docx", ".pdf", ".eml", ".csv", ".xlsx", ".html"])
def test_whatever_is_written_can_be_read(suffix, tmp_path):
    workspace, path = tools.Workspace([tmp_path]), tmp_path / f"new{suffix}"
    for chance in cases(f"write {suffix}", count(suffix) // 2):
        change = None
        with or_refused(text := soup(chance, MARKUP, MARKUP, ODD, WORDS)):
            change = tools.plan_write(workspace, path, text)
        for new in change.contents.values() if change else ():
            parse_document(path, new)


def test_a_table_is_the_same_however_it_was_saved():
    names = ["Café", "Desk, oak", 'The "Lamp"', "Zoë's; mug", "Tea £"]
    for chance in cases("forms", 300):
        clean = [
            [name, Decimal(chance.randint(-500_000, 500_000)) / 100, date(2026, 3, 13 + at)]
            for at, name in enumerate(chance.sample(names, chance.randint(2, 5)))
        ]
        marks = str.maketrans(",.", chance.choice((",.", ".,", " ,", "'.")))
        price = chance.choice(("{:.2f}", "{:,.2f}", "€{:,.2f}", "{:,.2f} €", "EUR {:.2f}"))
        day = chance.choice(("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y"))
        case = chance.choice((str.lower, str.upper, str.title))
        rows = [[n, price.format(p).translate(marks), d.strftime(day)] for n, p, d in clean]
        rows.insert(0, [case("name"), case("price"), case("day")])
        kept = chance.sample(range(3), chance.choice((2, 3, 3)))
        clean, rows = ([[row[at] for at in kept] for row in each] for each in (clean, rows))
        for empty in ([], [""] * len(kept)):
            rows[chance.randint(0, len(rows)) : 0] = [empty] * chance.randint(0, 1)
        rows[:0] = chance.choice(([], [["Stock"]], [["Stock, March", ""], []]))
        text = io.StringIO()
        csv.writer(
            text,
            delimiter=chance.choice(",;\t"),
            lineterminator=chance.choice(("\n", "\r\n", "\r")),
            quoting=chance.choice((csv.QUOTE_MINIMAL, csv.QUOTE_ALL)),
        ).writerows(rows)
        encoding = chance.choice(("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"))
        table = parse_table(Path(case("a.csv")), text.getvalue().encode(encoding))
        assert [list(row.values.values()) for row in table.rows] == clean, text.getvalue()


def _restored_in_pieces(text):
    stand_ins = StandIns({"PERSON_1": "Ann Lee"})
    pieces = (text[at : at + 3] for at in range(0, len(text), 3))
    assert "".join(restore_stream(pieces, stand_ins)) == restore(text, stand_ins)


MONITORS = read_table(SAMPLE / "monitors.csv")
WORD_PARSERS = {
    "sum": lambda text: format_number(calculate(text)),
    "cell": lambda text: (parse_amount(text), parse_date(text)),
    "criteria": lambda text: read_criteria(text, MONITORS),
    "numbers": lambda text: (numbers.runs(numbers.numbers_in(text), text), with_digits(text)),
    "literals": lambda text: list(literals.literals_in(text)),
    "dates": lambda text: [
        dates.parts_of(text[start:end], date(2026, 3, 1), True)
        for start, end in dates.moments_in(text)
    ],
    "rules": lambda text: (read_words(text), typed.split(text), money.money(text)),
    "memory": lambda text: (statements.split(text, plain_too=True), statements.classified(text)),
    "errands": lambda text: (aims_in(text), wishes_in(text, lambda: None)),
    "addresses": lambda text: [
        (addresses.site_of(addresses.complete(each)), secrecy.without_written_secrets(text))
        for each in (text, *addresses.written_in(text))
    ],
    "secrets": without_secrets,
    "stand-ins": _restored_in_pieces,
}


@pytest.mark.parametrize("name", WORD_PARSERS)
def test_any_words_are_parsed_or_refused(name):
    for chance in cases(name, 60):
        vocabularies = chance.choice(
            ([WORDS, NUMBERS], [WORDS, WORDS, NUMBERS, ODD], [NUMBERS, ODD])
        )
        with or_refused(text := soup(chance, *vocabularies)):
            WORD_PARSERS[name](text)


_KEYS = """name type properties required enum items $ref $defs anyOf description parameters default
    minimum pattern messages role content prompt completion chosen rejected label tools tool_calls
    function arguments input command args env url headers cwd""".split()  # noqa: SIM905
_LEAVES = (
    None,
    True,
    0,
    -1.5,
    "",
    "a",
    "user",
    "assistant",
    "object",
    "array",
    "#",
    "(",
    "\0",
    "~x",
)
_SHAPES = {
    "tools": [{"name": "f", "parameters": {"type": "object", "properties": {"a": {"enum": [1]}}}}],
    "rows": {
        "prompt": [{"role": "user", "content": "Hi"}],
        "completion": [
            {"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": {}}}]}
        ],
    },
    "servers": {"a": {"command": "x", "args": ["--key", "b"], "env": {"K": "v"}, "cwd": "."}},
    "remote servers": {"a": {"url": "https://example.com/mcp", "headers": {"K": "v"}}},
}


def _reshaped(chance, value):
    if chance.random() < 0.08:
        leaf = chance.choice(_LEAVES)
        return chance.choice((leaf, leaf, [leaf], [value], {chance.choice(_KEYS): value}))
    if isinstance(value, dict):
        extra = {chance.choice(_KEYS): chance.choice(_LEAVES)} if chance.random() < 0.2 else {}
        return {key: _reshaped(chance, each) for key, each in value.items()} | extra
    return [_reshaped(chance, each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("name", _SHAPES)
def test_json_of_any_shape_is_taken_or_refused(name, tmp_path):
    for chance in cases(name, 100):
        with or_refused(given := _reshaped(chance, _SHAPES[name])):
            if name == "tools":
                read_tools(given)
            elif name == "rows":
                (tmp_path / "rows.jsonl").write_text(json.dumps(given))
                read_examples(tmp_path / "rows.jsonl")
            else:
                for entry in entries_in(json.dumps({"mcpServers": given})).items():
                    defined(*entry)
