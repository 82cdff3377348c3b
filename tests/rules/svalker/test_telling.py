"""What the players are told of a change to a sheet."""

import pytest

from rules.fate.characters import sheet as fate
from rules.fate.characters.character import Consequence, Hero, Severity
from rules.svalker.characters import sheet as svalker
from rules.svalker.characters.character import Svalker


def hidden(character, fields):
    changes = character.masked([{"field": field, "old": 1, "new": 2} for field in fields])
    return {change["field"] for change in changes if change.keys() == {"field"}}


def test_of_a_svalkers_sheet_only_the_texts_and_the_gms_fields_are_hidden():
    zip_ = Svalker(id="zip", name="Zip")
    assert hidden(zip_, svalker.snapshot(zip_)) == {"looks", "personality", "history"} | svalker.GM_ONLY


def test_of_a_heros_sheet_only_the_texts_and_the_gms_fields_are_hidden():
    hero = Hero(id="zip", name="Zip", skills={"melee": 2})
    hero.tracks["mental"].consequences[Severity.MILD] = Consequence(text="Shaken")
    texts = {"looks", "history", "aspects", "stunts", "mild:mental"}
    assert hidden(hero, fate.snapshot(hero)) == texts | fate.GM_ONLY | {"mob"}


@pytest.mark.parametrize("model", [Svalker, Hero])
def test_a_field_that_nobody_has_listed_is_hidden(model):
    assert hidden(model(id="zip", name="Zip"), ["name", "debts"]) == {"debts"}
