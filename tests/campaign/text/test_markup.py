"""What people type, as HTML and as a forum's markup."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import texts
from campaign.text.markdown import excerpt, render, to_html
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
    assert not re.search(r"\[/?(img|code|url)|<\w", MARKUPS["bbcode"].text(text))
    assert not re.search(r"\[/?img|\[/code].|<\w", MARKUPS["bbcode"].from_markdown(text))


@pytest.mark.parametrize("name", ["**Zip**", "# Zip", "1. Zip", "12. Zip", "- Zip", "[Zip](x)", "`Zip`"])
def test_a_name_copied_as_markdown_reads_as_it_was_typed(name):
    assert to_html(MARKUPS["markdown"].text(name)) == f"<p>{name}</p>"


SPOILER = '<span class="spoiler" tabindex="0"><span>{}</span></span>'.format
LINK = '<a href="{}" rel="nofollow noopener noreferrer">{}</a>'.format
AS_MEANT = {
    "- Кто там?\n- Свои.\nДверь скрипнула.": "<p>- Кто там?<br>- Свои.<br>Дверь скрипнула.</p>",
    "— Да.\n– Нет.\n-Может.": "<p>— Да.<br>– Нет.<br>-Может.</p>",
    "Тише.\n-\nТише.": "<p>Тише.<br>-<br>Тише.</p>",
    "* one\n* two\nThen more.": "<ul><li>one</li><li>two</li></ul><p>Then more.</p>",
    "> Who?\nMe.": "<blockquote><p>Who?</p></blockquote><p>Me.</p>",
    "One.\n\n\tTwo.\n\n    Three.": "<p>One.</p><p>Two.</p><p>Three.</p>",
    "```\n*a* [b]b[/b]\n```": "<pre><code>*a* [b]b[/b]</code></pre>",
    "1984. A year\n1) a\n1) b\n+ 2 HP": "<p>1984. A year<br>1) a<br>1) b<br>+ 2 HP</p>",
    "2*3*4, 2*d6 and d6*3, 1~2~3": "<p>2*3*4, 2*d6 and d6*3, 1~2~3</p>",
    "||code 12||3, ~~5~~3": f"<p>{SPOILER('code 12')}3, <s>5</s>3</p>",
    "a|b\n-|-\nc|||d||": f"<p>a|b<br>-|-<br>c{SPOILER('|d')}</p>",
    "[quote]a\n* b[/quote]\n\nc": "<blockquote><p>a</p><ul><li>b</li></ul></blockquote><p>c</p>",
    "[url=e.org]a\nb[/url]": f"<p>{LINK('https://e.org', 'a<br>b')}</p>",
    ">_<\n>=5": "<p>&gt;_&lt;<br>&gt;=5</p>",
    "Он ~~мёртв~~ жив": "<p>Он <s>мёртв</s> жив</p>",
    "It is ||42||, [SPOILER]or not[/spoiler]": f"<p>It is {SPOILER('42')}, {SPOILER('or not')}</p>",
    "[spoiler]\na\n\nb\n[/spoiler]": f"<p>{SPOILER('a')}</p><p>{SPOILER('b')}</p>",
    "[B]a [/b][i]b[/I][u]c[/u][s]d[/s]": "<p><strong>a </strong><em>b</em><u>c</u><s>d</s></p>",
    "[b]a[i]b[/b]c[/i]": "<p><strong>a<em>b</em></strong><em>c</em></p>",
    '[quote="Zip"]a[/quote]b': "<blockquote><p><strong>Zip:</strong></p><p>a</p></blockquote><p>b</p>",
    "[url=https://e.org/_a_]b[/url]": f"<p>{LINK('https://e.org/_a_', 'b')}</p>",
    "[b]https://e.org/a[/b]": f"<p><strong>{LINK('https://e.org/a', 'https://e.org/a')}</strong></p>",
    "[OOC] [sic](really) [b] a || b": "<p>[OOC] [sic](really) [b] a || b</p>",
}


@pytest.mark.parametrize("typed", AS_MEANT)
def test_what_is_typed_comes_out_as_it_was_meant(typed):
    assert render(typed).replace("\n", "") == AS_MEANT[typed]


@pytest.mark.parametrize("markup", ["bbcode", "markdown"])
@pytest.mark.parametrize(
    "typed", ["- a\n- b\n1. c 2*3*4", "a ~~b~~ ||c|| **d** [OOC]", "> a\n\nhttps://e.org/a_b_?c&d"]
)
def test_a_copy_that_is_pasted_back_reads_the_same(typed, markup):
    assert render(MARKUPS[markup].from_markdown(typed)) == render(typed)


def test_a_strike_and_a_spoiler_are_marked_in_every_copy():
    copied = {name: markup.from_markdown("Он ~~мёртв~~ ||жив||") for name, markup in MARKUPS.items()}
    marked = "Он ~~мёртв~~ ||жив||"
    assert copied == {"bbcode": "Он [s]мёртв[/s] [spoiler]жив[/spoiler]", "markdown": marked, "text": marked}


def test_a_copy_for_discord_has_a_link_that_works_and_no_ping():
    copied = MARKUPS["markdown"].from_markdown("@everyone, @here, <@12>: see https://e.org/a_b?c=1&d=2 & go")
    assert "<https://e.org/a_b?c=1&d=2> & go" in copied
    assert not re.search(r"@\w", copied)


@given(st.lists(st.sampled_from(["[b]", "[/b]", "[quote]", "[/quote]", "**", "*", "a", " ", "\n", "\n\n", "* ", "> "])))
def test_a_spoiler_stays_covered_whatever_it_holds(pieces):
    text = f"[spoiler]{''.join(pieces)} secret[/spoiler]"
    assert "secret" in render(text)
    assert "secret" not in excerpt(render(text), 10_000)
    assert re.search(r"secret[^|]*\|\|", MARKUPS["text"].from_markdown(text))


def test_a_classic_text_reads_as_markdown_did():
    assert (
        render("- a\n\n3. ||b||", classic=True).replace("\n", "")
        == '<ul><li>a</li></ul><ol start="3"><li>||b||</li></ol>'
    )
    assert MARKUPS["bbcode"].from_markdown("- [b]a[/b]", classic=True) == "• ［b］a［/b］"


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
