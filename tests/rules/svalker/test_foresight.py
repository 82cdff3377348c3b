"""What a waiting roll tells its owner before Luck is spent."""

import pytest

from rules.svalker.day.actions import Hunt, TreatWounds
from rules.svalker.day.explore import Gather, Identify, Search
from rules.svalker.rolls.checks import Check
from tests.support.svalker.table import ANNA, KIT, RATIONS, RELIC, TOOTH, Table


def foreseen(table, field):
    (roll,) = table.view(ANNA).open_rolls
    return roll.if_kept[field], roll.with_one_more[field]


@pytest.mark.parametrize(
    ("way", "sheet", "chance"),
    [
        # After a day of rest the pips cancel out, so each of the three dice fails two times in three.
        ("on_zero", {}, 8 / 27),
        ("on_zero", {"treatment": 1}, 0),
        ("on_zero", {"worked": True}, 125 / 216),
        ("on_failure", {}, 20 / 27),
        ("on_failure", {"treatment": 1}, 8 / 27),
        ("never", {}, None),
        ("on_zero", {"disease": {"stage": 4}}, None),
    ],
)
def test_the_chance_that_a_disease_worsens(way, sheet, chance):
    table = Table(dice="table", disease_worsens=way)
    table.svalker(items=[RATIONS], **{"disease": {"strength": 2}} | sheet)
    table.end_day()
    (roll,) = table.view(ANNA).open_rolls
    assert roll.odds.worsens == pytest.approx(chance)
    assert (roll.if_kept, roll.with_one_more) == (None, None)


def test_a_hunt_shows_its_catch_without_bringing_it(table):
    zip_ = table.svalker(luck=1, weapon=TOOTH)
    table.play(Hunt(character=zip_.id), [5, 6, 1])
    assert (foreseen(table, "meat"), foreseen(table, "hides")) == ((2, 3), (0, 1))
    assert (table.pack(zip_), table.waiting(zip_).odds.worsens) == ({"Sharp tooth": 1}, None)


def test_gathering_shows_its_haul(table):
    table.paint(0, 0, yields=[{"resource": "Scrap", "per_success": 3}])
    table.play(Gather(character=table.svalker(luck=1, square=(0, 0)).id, resource="Scrap"), [5, 1, 1])
    assert foreseen(table, "quantity") == (3, 6)


def test_a_resistance_roll_shows_the_stage(table):
    table.svalker(luck=1, items=[RATIONS], disease={"strength": 2, "stage": 1})
    table.end_day([1, 1, 1])
    assert foreseen(table, "stage") == (2, 1)


@pytest.mark.parametrize(("npc", "healed"), [(False, (1, 2)), (True, (None, None))])
def test_treatment_shows_what_it_heals_but_not_of_an_enemy(table, npc, healed):
    zip_, patient = table.svalker(luck=1, items=[KIT]), table.enemy(hp=1, met=True) if npc else table.svalker(hp=1)
    table.play(TreatWounds(character=zip_.id, target=patient.id), [5, 1, 1])
    assert foreseen(table, "healed") == healed


@pytest.mark.parametrize(
    "command",
    [
        lambda who: Search(character=who.id),
        lambda who: Identify(character=who.id, item=who.item("Ray gun")),
        lambda who: Check(character=who.id, stat="agility", difficulty=3, secret_difficulty=True),
    ],
)
def test_a_roll_against_a_secret_number_foretells_nothing(table, command):
    table.paint(0, 0, finds=[{"needs": 3, "item": KIT}])
    table.play(command(table.svalker(luck=1, square=(0, 0), items=[RELIC])), [6, 6, 1])
    (roll,) = table.view(ANNA).open_rolls
    assert (roll.if_kept, roll.with_one_more, roll.odds.chance, roll.passed) == (None, None, None, None)
