"""Everything that a reader sees exists in Russian too. None of this needs GNU gettext."""

import ast
import re
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po
from django.template.base import Lexer, TokenType
from django.utils.translation.template import templatize

from campaign.games.registry import GAMES

ROOT = Path(__file__).parents[3]
CATALOGUE = ROOT / "campaign/locale/ru/LC_MESSAGES/django.po"
TEMPLATES = sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file())
MODULES = sorted(path for package in ("campaign", "sheets") for path in (ROOT / package).rglob("*.py"))
RULEBOOKS = {
    (system, language): ROOT / f"templates/{system}/rules/{language}.html"
    for system in GAMES
    for language in ("en", "ru")
}
IN_ONE_LANGUAGE = {*RULEBOOKS.values(), ROOT / "templates/api/docs.html"}

KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")
}
KEYWORDS["gettext_noop"] = None
PLURAL_FORMS = 4  # as in Django's own Russian catalogues; the last is for fractions
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?.?|\{\w*\}")
SHOWN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title", "data-confirm", "data-done", "data-offline"}


def read(path):
    return path.read_text(encoding="utf-8")


def messages_in(code):
    """As (context, id), where the id of a plural is a pair."""
    return {(context, text) for _line, text, _comments, context in extract("python", BytesIO(code.encode()), KEYWORDS)}


def as_python(template):
    # What templatize makes keeps the template's indents, which Python's tokenizer refuses.
    return "\n".join(line.strip() for line in templatize(template).splitlines())


@pytest.fixture(scope="module")
def used():
    sources = [read(path) for path in MODULES] + [as_python(read(path)) for path in TEMPLATES]
    return set().union(*map(messages_in, sources))


@pytest.fixture(scope="module")
def russian():
    with CATALOGUE.open("rb") as file:
        return read_po(file, abort_invalid=True)


@pytest.fixture(scope="module")
def translated(russian):
    return {(message.context, message.id): message for message in russian if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_every_message_is_in_the_catalogue(used, translated):
    assert used - translated.keys() == set()


def test_messages_inside_f_strings_are_in_the_catalogue_though_no_extractor_sees_them(translated):
    nodes = [node for path in MODULES for node in ast.walk(ast.parse(read(path)))]
    inside = "\n".join(ast.unparse(node.value) for node in nodes if isinstance(node, ast.FormattedValue))
    assert messages_in(inside) - translated.keys() == set()


def test_the_catalogue_holds_nothing_unused(used, russian, translated):
    assert translated.keys() - used == set()
    assert not russian.obsolete


def test_no_message_is_in_the_catalogue_twice(translated):
    assert read(CATALOGUE).count("\nmsgid ") == len(translated) + 1  # the header has one too


def test_no_translation_is_fuzzy(russian):
    assert [message.id for message in russian if message.fuzzy] == []


def test_every_translation_has_all_its_forms(russian, translated):
    def is_complete(message):
        filled = [form for form in forms(message.string) if form.strip()]
        return len(filled) == (PLURAL_FORMS if message.pluralizable else 1)

    assert russian.num_plurals == PLURAL_FORMS
    assert [key for key, message in translated.items() if not is_complete(message)] == []


def test_translations_keep_their_placeholders(translated):
    def agrees(message):
        wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        return all(set(PLACEHOLDER.findall(form)) == wanted for form in forms(message.string))

    assert [key for key, message in translated.items() if not agrees(message)] == []


class ShownText(HTMLParser):
    """What a page shows or reads out, apart from <code>."""

    def __init__(self):
        super().__init__()
        self.parts, self.in_code = [], False

    def handle_starttag(self, tag, attrs):
        self.in_code |= tag == "code"
        self.parts += [value for name, value in attrs if name in SHOWN_ATTRIBUTES and value]
        if tag == "input" and dict(attrs).get("type") in ("button", "submit"):
            self.parts.append(dict(attrs).get("value") or "")

    def handle_endtag(self, tag):
        self.in_code &= tag != "code"

    def handle_data(self, data):
        if not self.in_code:
            self.parts.append(data)


def literal_text(template):
    """The template without its tags, its variables and what it translates."""
    skipping = False
    for token in Lexer(template).tokenize():
        if token.token_type is TokenType.BLOCK:
            tag, *arguments = token.split_contents()
            if tag.removeprefix("end") in ("blocktranslate", "comment"):
                skipping = not tag.startswith("end")
            # These blocks fill attributes of base.html, so their text is not shown.
            elif tag == "block":
                skipping = arguments[0] in ("layout", "refresh")
            elif tag == "endblock":
                skipping = False
        yield token.contents if token.token_type is TokenType.TEXT and not skipping else " "


def untranslated_words(template):
    page = ShownText()
    page.feed(re.sub(r"(?s)<style>.*?</style>", "", "".join(literal_text(template))))
    page.close()
    return [
        word
        for word in re.findall(r"[^\W\d_]+", " ".join(page.parts))
        if word not in ("Turnkeeper", "Telegram", "Discord")
    ]


@pytest.mark.parametrize(
    "path", [path for path in TEMPLATES if path not in IN_ONE_LANGUAGE], ids=lambda path: str(path.relative_to(ROOT))
)
def test_a_template_shows_no_untranslated_words(path):
    assert untranslated_words(read(path)) == []


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("<p>{% if tired %}Sleep{% endif %} {{ name }}</p>", ["Sleep"]),
        ('<button class="round" aria-label="Close">×</button>', ["Close"]),
        ("{% blocktranslate %}Day {{ day }}{% endblocktranslate %} ends", ["ends"]),
        ("{% block layout %}wide{% endblock %}{% block heading %}Журнал{% endblock %}", ["Журнал"]),
        ("Turnkeeper: <code>turnkeeper serve</code> first", ["first"]),
    ],
)
def test_untranslated_words_are_noticed(template, words):
    assert untranslated_words(template) == words


def outline(system, language):
    """A rulebook's ids in order, each with the count of rulings and the settings that stand under it."""
    _preface, *parts = re.split(r'<h[23] id="([^"]+)"', read(RULEBOOKS[system, language]))
    return [
        (key, text.count('class="ruling"'), re.findall(r'#setting" with name="(\w+)"', text))
        for key, text in zip(parts[::2], parts[1::2], strict=True)
    ]


@pytest.mark.parametrize("system", GAMES)
def test_the_rulebooks_have_the_same_rules_rulings_and_settings(system):
    assert outline(system, "ru") == outline(system, "en")


@pytest.mark.parametrize("system", GAMES)
def test_the_rulebook_shows_every_house_rule_once(system):
    shown = [name for _key, _rulings, settings in outline(system, "en") for name in settings]
    assert sorted(shown) == sorted(GAMES[system].system.house_rules.model_fields)


@pytest.mark.parametrize(("system", "language"), RULEBOOKS)
def test_every_link_to_a_rule_leads_somewhere(system, language):
    from_the_log = set(re.findall(r'"([A-Z]\d+)"', read(ROOT / f"campaign/games/{system}/wording/rolls.py")))
    from_the_page = set(re.findall(r'href="#([^"]+)"', read(RULEBOOKS[system, language])))
    assert from_the_log
    assert (from_the_log | from_the_page) - {key for key, _rulings, _settings in outline(system, language)} == set()
