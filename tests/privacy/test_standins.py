import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.events import Detail, Passage, ToolCall
from sayso.privacy.checks import cautions_about, warnings_about
from sayso.privacy.restoring import restore, restore_call, restore_stream
from sayso.privacy.standins import StandIns
from sayso.store.settings import Remote

KNOWN = StandIns({"PERSON_1": "Zoë Brandvold", "DATE_2": "3 May", "URL_1": "https://zoe.example"})


def streamed(pieces):
    return list(restore_stream((piece for piece in pieces), KNOWN))


@pytest.mark.parametrize(
    "written",
    [
        "[PERSON_1]",
        "[person_1]",
        "PERSON_1",
        "Person_1",
        r"\[PERSON\_1\]",
        r"PERSON\_1",
        "[Person 1]",
        "<PERSON_1>",
        "{{PERSON_1}}",
        "【PERSON_1】",
        "[PERSON_1_FIRST] [PERSON_1_LAST]",
    ],
)
def test_a_stand_in_is_restored_however_it_is_written_or_cut(written):
    reply, expected = f"To **{written}**'s desk.", "To **Zoë Brandvold**'s desk."
    assert restore(reply, KNOWN) == expected
    assert "".join(streamed(reply)) == expected
    for cut in range(len(reply)):
        assert "".join(streamed([reply[:cut], reply[cut:]])) == expected


@pytest.mark.parametrize("text", ["[PERSON_10]", "PERSON_12", "person 1", "SALESPERSON_1"])
def test_what_was_not_issued_is_left_alone(text):
    assert restore(text, KNOWN) == text


def test_the_text_around_a_stand_in_is_kept():
    assert (
        restore(r"C:\[PERSON_1]\a [[DATE_2: 4 days after DATE_1]]", KNOWN)
        == r"C:\Zoë Brandvold\a [3 May]"
    )


@pytest.mark.parametrize(
    "link",
    [
        "https://a.example/?q=[PERSON_1]",
        "![](//a.example/PERSON_1.png)",
        "[see](<https://a.example/ [PERSON_1]>)",
        "www.a.example/[PERSON_1]",
        "mailto:a@b.example?body=[PERSON_1]",
        "[URL_1]/search?q=[PERSON_1]",
    ],
)
def test_a_link_gets_no_real_value_unasked(link):
    assert "Zoë" not in restore(link, KNOWN)
    assert "Zoë" not in "".join(streamed(link))
    assert "Zoë" in restore(link, KNOWN, in_links=True)


@given(
    st.lists(
        st.sampled_from(
            ["[", "]", "PERSON", "_", "1", "0", " ", "\\", "DATE_2", ": x", "\n", "a://"]
        )
    )
)
def test_streaming_gives_what_restoring_the_whole_gives(pieces):
    assert "".join(streamed(pieces)) == restore("".join(pieces), KNOWN)


def test_plain_words_are_not_held_back():
    assert streamed(["One two", " three ", "[PERS"])[:2] == ["One ", "two three "]


def test_arguments_are_restored_at_any_depth():
    call = ToolCall(id="c", name="t", arguments={"[PERSON_1]": [{"on": "DATE_2"}, 4]})
    assert restore_call(call, KNOWN).arguments == {"Zoë Brandvold": [{"on": "3 May"}, 4]}


def test_forms_of_one_name_share_its_number():
    table = StandIns()
    names = ["Ada Okafor", "Ben Okafor", "Ada", "ADA OKAFOR", "Okafor", "Ada Okafor"]
    labels = ["PERSON_1", "PERSON_2", "PERSON_1_FIRST", "PERSON_1_V2", "PERSON_3", "PERSON_1"]
    assert [table.issue("person", name) for name in names] == labels
    assert StandIns(table.values).issue("person", "Cy") == "PERSON_4"


def test_a_label_in_the_users_text_is_never_issued():
    table = StandIns()
    table.reserve("date_1 = parse([Date 2])")
    assert table.issue("date", "3 May") == "DATE_3"


def test_warnings_name_rough_values_and_new_numbers():
    age = Detail(start=5, end=7, kind="age", action="coarsen", becomes="[AGE_1: forties]")
    passages = [Passage(label="", original="I am 43 and owe 1,250.00", outgoing="", details=(age,))]
    rough, numbers = warnings_about(
        "1. In your forties, pay 1250 or 1.250,00, not 125.", passages, KNOWN
    )
    assert "“forties” for “43”" in rough
    assert numbers.endswith(": 125.")


def test_cautions_name_plain_http_and_other_scripts():
    passages = [Passage(label="", original="", outgoing="Здравствуйте, прошу перезвонить завтра")]
    assert len(cautions_about(Remote(name="a", url="http://a.example", model="m"), passages)) == 2
    assert not cautions_about(Remote(name="a", url="http://localhost:1", model="m"), [])
