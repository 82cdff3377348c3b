import pytest

from campaign.text.merging import merged
from campaign.text.titles import Titles


@pytest.mark.parametrize(
    ("theirs", "ours", "both"),
    [
        ("A b c", "a b C", "A b C"),
        ("A b c", "a B c", "A B c"),
        ("a b c d", "a b c e", "a b c d e"),
        ("a c", "a b c d", "a c d"),
        ("A b c", "A b C", "A b C"),
        ("a B c", "a b c", "a B c"),
        ("a B c", "a X c", None),
        ("a c", "a B c", None),
    ],
)
def test_two_edits_of_three_lines(theirs, ours, both):
    base, theirs, ours, both = (text and text.replace(" ", "\n") for text in ("a b c", theirs, ours, both))
    assert merged(base, theirs, ours) == both


def test_a_long_text_is_merged_too():
    lines = [str(number % 7) for number in range(5000)]
    first, last = ["x", *lines], [*lines, "y"]
    assert merged(*map("\n".join, (lines, first, last))) == "\n".join([*first, "y"])


@pytest.mark.parametrize(
    ("typed", "found"),
    [("крыса", "Крыса"), ("Крыс", "Крыс"), ("ржавом  овраге", "Ржавый овраг"), ("овраг", None), ("?", None)],
)
def test_a_title_is_found_in_any_form_and_its_own_form_comes_first(typed, found):
    assert Titles((title, title) for title in ("Крыс", "Крыса", "Ржавый овраг")).find(typed) == found
