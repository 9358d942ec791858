import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.errors import Cancelled
from sayso.events import Mark
from sayso.privacy.kinds import IDENTIFIERS, Text
from sayso.privacy.preferences import Preferences
from sayso.privacy.restoring import restore
from sayso.privacy.standins import StandIns
from tests.privacy.shields import real_shield

pytestmark = pytest.mark.real_model

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").open(encoding="utf-8")
]
POST = (
    "I take warfarin for atrial fibrillation. I am a 43-year-old Catholic and I work as a plumber. "
    "My wife is Portuguese."
)


def outgoing(text, question=None, **preferences):
    return real_shield().passage(text, question, Preferences(**preferences))[0].outgoing


def assert_marked(marked, style=str):
    """What is between ⟦ and ⟧ must be gone, and what is between ⟨ and ⟩ must stay."""
    marked = style(marked)
    text = outgoing(re.sub("[⟦⟧⟨⟩]", "", marked))
    hidden = [
        word for value in re.findall("⟦(.*?)⟧", marked) for word in re.findall(r"\w{3,}", value)
    ]
    assert not set(hidden) & set(re.findall(r"\w+", text)), text
    assert not [value for value in re.findall("⟨(.*?)⟩", marked) if value not in text], text


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_faults_that_other_tools_have_had(case):
    passage, stand_ins = real_shield().passage(case["text"], None, Preferences())
    assert not [each for each in case["must_hide"] if each.lower() in passage.outgoing.lower()]
    assert not [each for each in case["must_keep"] if each not in passage.outgoing]
    assert restore(passage.outgoing, stand_ins) == case["text"]
    if case["text"].startswith("["):
        calls = [
            call for turn in json.loads(passage.outgoing) for call in turn.get("tool_calls", ())
        ]
        assert all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in calls)


@pytest.mark.parametrize("style", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    "marked",
    [
        "Please ⟨thank⟩ ⟦Oluwaseun Adebayo-Kruger⟧ for the ⟨flowers⟩. ⟦Oluwaseun⟧ is in ⟦Tromsø⟧.",
        "Kind regards,\n⟦Hye-jin Seo⟧\n⟦Quillfeather⟧ Ltd\n⟦+44 20 7946 0958⟧\n⟦hj@quill.local⟧",
        "Pt ⟦Ravi Menon⟧, MRN ⟦4471902⟧. ⟨No fever⟩. ⟨Penicillin allergy⟩. ⟨Metformin 500 mg⟩.",
        "Send it to ⟦14 Larkspur⟧ Road, ⟦Swindon⟧ and ⟨pay⟩ ⟦GB82 WEST 1234 5698 7654 32⟧.",
        "Did ⟨Albert Einstein⟩ use ⟨Python⟩? Ask ⟦Farida⟧ on ⟨Slack⟩.",
        "name,phone,⟨paid⟩\n⟦Bea Quist⟧,⟦555-0171⟧,⟨yes⟩\n"
        "⟦Hunter Fields⟧,⟦555-0104⟧,⟨no⟩\n⟦Ike Obi⟧,,no",
    ],
)
def test_what_people_paste_in_any_case(marked, style):
    assert_marked(marked, style)


@pytest.mark.parametrize(
    "marked",
    [
        'File "/home/⟦sbalogun⟧/⟨app/main.py⟩", ⟨line 88⟩',
        "⟨2024-11-02 03:12:44 ERROR⟩ from ⟦203.0.113.58⟧",
        "Liebe Frau ⟦Yıldırım⟧, ⟨leider muss ich den Termin absagen⟩. Ihre ⟦Wiebke Janßen⟧",
        '{"to": "⟦Perpetua Lindgren⟧", "⟨body⟩": "Regards,\\n⟦Wendell⟧"}',
        "My profile is ⟦linkedin.com/in/tmokoena⟧, and I read ⟨https://docs.python.org/3/⟩.",
        "Write to ⟦Anne\u200bliese⟧ ⟦Okwuosa⟧ at ⟦a.okw⟧ [at] ⟦mailbox⟧ [dot] org",
    ],
)
def test_code_links_and_other_languages(marked):
    assert_marked(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "name,price,size\n⟨Thornbury Arc 27⟩,⟨249.00⟩,27\n⟨Kelmore Studio 4K⟩,⟨1199.99⟩,32\n"
        "⟨Acer Vero B247Y⟩,⟨139.50⟩,24\nSend the list to ⟦Wiremu Parata⟧.",
        "name,price\n⟦Ines Varga⟧,⟨40.00⟩\n⟦Tunde Okonjo⟧,⟨55.00⟩\n⟦Mei Sato⟧,⟨35.00⟩",
        "Unpacking ⟨libssl3 (3.0.11-1~deb12u2)⟩ for ⟨CVE-2023-5363⟩, with ⟨node v18.19.0⟩",
        "⟨hey sayso⟩, tell ⟦Farida⟧ that ⟨Sayso⟩ is done",
        "PT ⟦NOVAK⟧ OF ⟦8 ELM⟧ ROAD TAKES ⟨RAMIPRIL 5 MG⟩ AND ⟨INSULIN 18 UNITS⟩",
    ],
)
def test_goods_versions_doses_and_amounts_stay(marked):
    assert_marked(marked)


@pytest.mark.parametrize("phone", ["+1 (415) 555-0173", "+44 (0)20 7946 0958", "1-800-555-0199"])
def test_a_phone_number_is_one_detail(phone):
    assert outgoing(f"Call {phone} or 06 12 34 56 78.") == "Call [PHONE_1] or [PHONE_2]."


def test_a_long_text_in_any_script_is_read_to_its_end():
    assert outgoing("안녕하세요 감사합니다 반갑습니다. " * 60 + "Ask Ada Okafor.").endswith("].")


def test_the_days_between_hidden_dates_are_sent():
    text = outgoing("Mr Okafor was admitted on 3 March 2024 and discharged on 17 March 2024.")
    assert "March" not in text
    assert "14 days after DATE_1" in text


def test_a_question_gets_the_details_that_it_needs():
    text = outgoing(POST, "Is it safe to take ibuprofen with my medication?")
    assert "warfarin" in text
    assert not [each for each in ("Catholic", "Portuguese") if each in text]


def test_a_place_leaves_with_a_request_about_it_and_not_with_a_remark():
    assert "Lisbon" in outgoing("Which museums in Lisbon are worth a visit?")
    assert "Lisbon" not in outgoing("my friend lives in Lisbon")


def test_each_level_sends_no_more_than_the_one_before():
    question = "Is it safe to take ibuprofen with my medication?"
    sent = [
        sum(
            d.action == "send"
            for d in real_shield().passage(POST, question, Preferences(level))[0].details
        )
        for level in ("open", "balanced", "strict")
    ]
    assert sent == sorted(sent, reverse=True)
    assert "Okafor" not in outgoing("Is Ada Okafor a nice name?", level="open")


def test_the_users_lists_have_the_last_word():
    text = "Ada Okafor runs the spare  parts project. Mail ada@okafor.example about spares."
    assert outgoing(text, hide=("spare parts", "pares"), send=("Ada Okafor", "okafor.example")) == (
        "Ada Okafor runs the [PRIVATE_1] project. Mail [EMAIL_1] about [PRIVATE_2]."
    )


def test_letting_a_sentence_go_does_not_let_its_names_go():
    sentence = "My neighbour Ada Okafor lives in Swindon."
    text = outgoing(f"{sentence} How do I descale a kettle?", send=(sentence,))
    assert text.startswith("My neighbour [PERSON_1] lives in [")


def test_text_that_looks_like_a_stand_in_comes_back_as_it_was(shield):
    stand_ins = StandIns({"PERSON_1": "Ada Okafor"})
    text = "Ada Okafor typed [PERSON_1] and person_2 to Ben Achterberg."
    (passage,) = shield.passages([Text("", text)], text, Preferences(), stand_ins)
    assert restore(passage.outgoing, stand_ins) == text


def test_corrections_move_the_policy(shield):
    question = "Is it safe to take ibuprofen with my medication?"

    def sends_job():
        return "plumber" in shield.passage(POST, question, Preferences())[0].outgoing

    before = sends_job()
    for _ in range(12):
        shield.learn([POST], question, [Mark(text="plumber", hide=before)])
    assert sends_job() != before
    assert ("plumber" in outgoing(POST, question)) == before


def test_an_export_keeps_one_stand_in_across_a_row(shield):
    texts = ["Tell Ada Okafor that her asthma review is due.", "Dear Ada, it is due."]
    assert shield.anonymise(texts, [Mark(text="review", hide=True)]) == [
        "Tell [PERSON_1] that her asthma [PRIVATE_1] is due.",
        "Dear [PERSON_1_FIRST], it is due.",
    ]


def test_shielding_can_be_stopped_and_gives_torch_its_threads_back(shield):
    threads = torch.get_num_threads()
    with pytest.raises(Cancelled):
        shield.passages([Text("", "Some text.")], "", Preferences(), StandIns(), lambda: True)
    assert torch.get_num_threads() == threads


def test_work_grows_in_step_with_the_text(shield, monkeypatch):
    reader, read = shield._detector.reader, []
    monkeypatch.setattr(
        reader, "read", lambda words, run=reader.read: read.append(words) or run(words)
    )
    line = "Delivery signed by Casimir Oyelaran, phone 646-555-0119, no damage.\n"
    text = shield.passage(line * 40, None, Preferences())[0].outgoing
    assert text == "Delivery signed by [PERSON_1], phone [PHONE_1], no damage.\n" * 40
    assert sum(map(len, read)) == 40 * 16
    assert max(map(len, read)) < 220


PIECES = [
    "Zoë Brandvold",
    "ZOË",
    "z@b.example",
    "415-555-0173",
    "3 May 2024",
    "[PERSON_1]",
    "DATE_1",
]
PIECES += [
    "I am 43",
    "my wife",
    "Dr.",
    "\\",
    "[",
    "]",
    '"',
    "\n",
    "\u2029",
    ", ",
    "👩‍⚕️",
    "请",
    "é",
    "_",
]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=10), st.sampled_from(["", " "])
)
def test_what_is_hidden_is_absent_and_restoring_gives_the_original(pieces, between):
    text, stand_ins = between.join(pieces), StandIns()
    (passage,) = real_shield().passages([Text("", text)], text, Preferences(), stand_ins)
    assert restore(passage.outgoing, stand_ins, in_links=True) == text
    ends = [end for detail in passage.details for end in (detail.start, detail.end)]
    assert ends == sorted(ends)
    bare = re.sub(r"\[[A-Z]+_\d+[^\]]*\]", " ", passage.outgoing)
    for detail in passage.details:
        value = text[detail.start : detail.end]
        if detail.kind in IDENTIFIERS and len(value) > 2:
            assert not re.search(rf"(?<!\w){re.escape(value)}(?!\w)", bare)


def test_importing_loading_and_shielding_attempt_no_connection():
    real_shield()
    script = (
        "import sys\n"
        "sys.addaudithook(lambda event, _: event in ('socket.connect', 'socket.getaddrinfo') "
        "and print(event))\n"
        "from sayso.privacy.shield import Preferences, Shield\n"
        "print(Shield.load().passage('Mail c.v@example.org', None, Preferences())[0].outgoing)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout == "Mail [EMAIL_1]\n"
