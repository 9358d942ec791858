import pytest

from sayso.privacy.coarsening import Calendar, rough


@pytest.mark.parametrize(
    ("kind", "value", "expected"),
    [
        ("age", "43-year-old", "forties"),
        ("age", "94F", "seventy or more"),
        ("age", "18 months old", "infancy"),
        ("money", "$847,000 in debt", "hundreds of thousands"),
        ("money", "1.250,50 €", "thousands"),
        ("money", "68k", "tens of thousands"),
        ("date", "12 April 2023", "in 2023"),
        ("date", "2023", None),
        ("family", "my ex-wife", "a partner"),
        ("health", "asthma", None),
    ],
)
def test_a_rough_value_does_not_hold_the_real_one(kind, value, expected):
    assert rough(kind, value) == expected


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (["March 3rd, 2024", "17 March 2024"], "14 days after D0"),
        (["2024-03-01", "2024-02-29"], "1 day before D0"),
        (["25/03/2024", "02/04/2024"], "8 days after D0"),
        (["03/25/2024", "04/02/2024"], "8 days after D0"),
        (["01.02.2024", "01.03.2024"], "29 days after D0"),
        (["01/02/2024", "01/03/2024"], "29 days after or 1 day after D0"),
        (["May 2nd", "May 9"], "7 days after D0"),
        (["2 May 1957", "2 May 2024"], None),
        (["May 2024", "June 2024"], None),
        (["31 February 2024", "1 March 2024"], None),
    ],
)
def test_the_interval_between_dates_is_kept(dates, expected):
    calendar = Calendar(dates)
    assert [calendar.interval(f"D{n}", date) for n, date in enumerate(dates)] == [None, expected]
