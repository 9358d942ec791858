import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.errors import InputError
from sayso.tools.calculate import calculate, format_number


@pytest.mark.parametrize(
    ("expression", "answer"),
    [
        ("0.1 + 0.2", "0.3"),
        ("15% of £1,265", "189.75"),
        ("80 + 20%", "96"),
        ("200 * 15% - 5", "25"),
        ("17 % 5", "2"),
        ("-7 % 3", "2"),
        ("2^10 × 3 ÷ 2", "1,536"),
        ("round(2.675, 2) + abs(-1) + sqrt(16)", "7.68"),
        ("1/3", "0.333333"),
        ("007 x 3", "21"),
        ("2**100", "1,267,650,600,228,229,401,496,703,205,376"),
        ("+".join(["1"] * 200), "200"),
    ],
)
def test_answers(expression, answer):
    assert format_number(calculate(expression)) == answer


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("0/0", "divides by zero"),
        ("9**9**9", "too large"),
        ("sqrt(-1)", "no answer"),
        ("open('x')", "cannot work out"),
        ("1,5 + 2", "decimal point"),
        ("", "cannot work out"),
        ("1" * 3000, "limit"),
    ],
)
def test_refusals(expression, cause):
    with pytest.raises(InputError, match=cause):
        calculate(expression)


@given(st.lists(st.sampled_from([*"0129.+-*/%(), ex", "**", "sqrt(", "round("]), max_size=14))
def test_any_input_gets_a_number_or_a_plain_refusal(pieces):
    try:
        text = format_number(calculate("".join(pieces)))
    except InputError as error:
        text = str(error)
    assert text
