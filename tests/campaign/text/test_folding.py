"""What a search takes for the same word."""

from itertools import permutations

import pytest

from campaign.text.folding import has_every_word, marked

SAME = [
    "верёвка веревку верёвок ВЕРЁВКАМИ верё\u0301вке ве\u00adрёвки",
    "кинжал кинжалом кинжалы",
    "кровать кровати кроватью",
    "камень камня камнями",
    "боец бойца бойцов",
    "сон сна сном",
    "ружьё ружья ружей",
    "красный красного красная",
    "охотиться охотится охотился",
    "крикнуть крикнул крикнула крикнет",
    "carry carried carries carrying",
    "knife knives knife's",
    "Kel'Tas Kel’Tas kelʼtas",
    "café cafe",
    "кто-то кто‑то кто–то",
    '«стой» "стой" „стой“',
]


@pytest.mark.parametrize("forms", SAME)
def test_any_form_finds_any_other(forms):
    assert [pair for pair in permutations(forms.split(), 2) if not has_every_word(*pair)] == []


@pytest.mark.parametrize(
    ("text", "query"), [("мечта", "мечи"), ("brunch", "running"), ("верёвка", "верёвка нож"), ("a", "!")]
)
def test_another_word_is_not_found(text, query):
    assert not has_every_word(text, query)


def test_part_of_a_word_finds_it():
    assert has_every_word("Подземелье", "земел")


def test_only_words_are_marked_and_text_stays_text():
    html = '<a href="amp">Kel’Tas &amp; верёвку &lt;b&gt;</a>'
    expected = '<a href="amp"><mark>Kel’Tas</mark> &amp; <mark>верёвку</mark> &lt;b&gt;</a>'
    assert marked(html, "kel'tas верёвка amp href") == expected
