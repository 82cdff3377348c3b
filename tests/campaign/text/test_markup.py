"""What people type, as HTML and as a forum's markup."""

import html
import re

import pytest

from benchmarks import texts
from campaign.text.markdown import render, to_html
from campaign.text.markups import MARKUPS

HOSTILE = [
    "<script>alert(1)</script>",
    "<`script`>alert(1)",
    "[x](javascript:alert(1))",
    "![x](http://example.org/a.png)",
    "[url=http://example.org]x[/url] [`img`]",
    "```\n[/code][img]x[/img]\n```",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_text_opens_no_tag(text):
    assert not re.search('<(script|img)|href="javascript', to_html(text))
    for copied in (MARKUPS["bbcode"].from_markdown(text), MARKUPS["bbcode"].text(text)):
        assert not re.search(r"[\[\]]|<\w", re.sub(r"\A\[code]|\[/code]\Z", "", copied))


@pytest.mark.parametrize("name", ["**Zip**", "# Zip", "1. Zip", "12. Zip", "- Zip", "[Zip](x)", "`Zip`"])
def test_a_name_copied_as_markdown_reads_as_it_was_typed(name):
    assert to_html(MARKUPS["markdown"].text(name)) == f"<p>{name}</p>"


def test_styles_are_carried_over():
    copied = {name: markup.from_markdown("> **a** *b*") for name, markup in MARKUPS.items()}
    assert copied == {"bbcode": "[quote][b]a[/b] [i]b[/i][/quote]", "markdown": "> **a** *b*", "text": "> a b"}


def test_a_line_of_dialogue_is_not_taken_for_the_definition_of_a_link():
    assert to_html("[Zip]: Run!") == "<p>[Zip]: Run!</p>"


def test_emphasis_nested_without_end_can_be_copied():
    assert "core" in MARKUPS["bbcode"].from_markdown("*a " * 600 + "core" + " b*" * 600)


def table_of(columns, rows, row=None):
    return "|a" * columns + "|\n" + "|-" * columns + "|\n" + (row or "|b" * columns + "|\n") * rows


def test_any_text_has_room_for_a_table_of_400_cells():
    assert render(table_of(10, 39)).count("<td>") == 390


def test_the_longest_text_has_room_for_a_table_of_2000_cells():
    assert render(table_of(10, 199, "|Twenty-odd letters to a cell" * 10 + "|\n")).count("<td>") == 1990


def test_the_longest_prose_is_formatted():
    assert render(texts.PROSE * 220).count("<em>something</em>") == 220


@pytest.mark.parametrize("name", ["a table", "sparse tables", "nested quotes", "brackets", "emphasis", "addresses"])
def test_a_text_too_dense_to_format_is_shown_and_copied_whole(name):
    text = texts.COSTLY[name](9_000) + "<b>The end"
    assert html.unescape(render(text).replace("<br>", "\n")) == f"<p>{text}</p>"
    assert "<b>" not in render(text)
    assert MARKUPS["text"].from_markdown(text) == text


def test_the_cells_that_short_rows_leave_out_count():
    assert "<table>" not in render(table_of(100, 100, "b\n"))
