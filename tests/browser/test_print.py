"""A well-filled sheet fits one page of A4, with all that the character is."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party

pytestmark = pytest.mark.browser

SENTENCE = "Вырос на свалке у реки, где каждый вечер считал чужие костры и учился не попадаться на глаза. "
STORY = {"looks": SENTENCE * 3, "history": f"{SENTENCE * 5}\n\n{SENTENCE * 4}"}
CONDITIONS = [{"name": name} for name in ("Промок до нитки", "Подвернул ногу", "В розыске")]
ITEMS = [
    {"name": f"Полезная находка № {n}", "description": "Почти целая, и пахнет машинным маслом."} for n in range(10)
]
SHEETS = {
    "svalker": {"strength": 5, "agility": 3, "instinct": 2, "hp": 3, "luck": 2, "personality": SENTENCE * 2},
    "fate": {
        "skills": {"agility": 3, "deceit": 2, "melee": 2, "streetwise": 1, "shooting": 1},
        "aspects": [f"Должен денег в каждом порту, и в {n}-м тоже" for n in range(1, 6)],
        "stunts": [f"Знает чёрный ход в любой склад на {n}-й пристани" for n in range(1, 4)],
        "physical": {"consequences": {"mild": "Ссадина на плече", "moderate": "Сломанное ребро"}},
    },
}
ROLLS = {"svalker": {"stat": "agility"}, "fate": {"skill": "agility"}}


@pytest.mark.parametrize("system", SHEETS)
def test_a_sheet_prints_on_one_page(arrive, system):
    party = Party(system)
    sheet = SHEETS[system] | STORY | {"items": ITEMS, "conditions": CONDITIONS}
    zip_ = party.make("add_character", name="Зип", player="anna", **sheet)
    party.says(SENTENCE * 5)
    party.do("check", character=zip_, difficulty=4, **ROLLS[system])
    page = arrive(party.anna, party.url("sheet", zip_), language="ru", color_scheme="dark").page
    expect(page.locator(".decision")).to_be_visible()

    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    for words in ("Зип", "Ловкость", "В розыске", ITEMS[-1]["name"], (SENTENCE * 4).strip()):
        assert words in printed
    assert page.get_by_role("button").count() == 0
    expect(page.locator("h1")).to_have_css("color", re.compile(r"rgb\(\d\d, \d\d, \d\d\)"))
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
