"""Offers, previews, and whose move it is."""

import pytest

from rules.core.refusals import Forbidden
from rules.svalker.day.actions import Hunt
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.rolls.checks import Expose
from tests.support.svalker.table import ANNA, BORIS, GM, ONLOOKER, RATIONS, TOOTH


def test_an_offer_gives_the_pool_and_its_odds(table):
    roll = table.offer(table.svalker(weapon=TOOTH), by=ANNA, type="hunt").roll
    assert (roll.pool, roll.pip) == (3, 0)
    assert roll.at_least == pytest.approx([19 / 27, 7 / 27, 1 / 27])


@pytest.mark.parametrize(("fatigue", "tires", "collapses"), [(1, False, False), (2, True, False), (5, False, True)])
def test_an_offer_warns_of_fatigue(table, fatigue, tires, collapses):
    offer = table.offer(table.svalker(fatigue=fatigue), type="hunt")
    assert (offer.fatigue, offer.tires, offer.collapses) == (fatigue + 1, tires, collapses)


def test_an_offer_says_why_not(table):
    zip_ = table.svalker(hp=2, disease={"stage": 4})
    assert table.offer(zip_, type="hunt").obstacle.code == "cannot_act"
    assert table.offer(zip_, type="sleep").heals == 1


def test_only_those_in_need_are_offered_treatment(table):
    zip_, hurt, ill = table.svalker(), table.svalker(hp=1), table.svalker(disease={"stage": 1})
    treatments = [offer.command for offer in table.offers(zip_) if offer.command["type"].startswith("treat")]
    assert {(command["type"], command["target"]) for command in treatments} == {
        ("treat_wounds", hurt.id),
        ("treat_disease", ill.id),
    }


def test_only_the_gm_knows_the_odds_of_a_duel_with_an_enemy(table):
    zip_, rat = table.svalker(agility=1), table.enemy(instinct=1, met=True)
    assert table.offer(zip_, watcher=rat.id).roll.chance == pytest.approx(1 / 3 * 2 / 3)
    assert table.offer(zip_, by=ANNA, watcher=rat.id).roll.chance is None


def test_offers_are_for_the_characters_own_player(table):
    with pytest.raises(Forbidden):
        table.offers(table.svalker(), by=BORIS)


def test_an_exposure_is_previewed_with_its_odds(table):
    (line,) = table.preview(Expose(character=table.svalker().id, strength=1))
    assert line.roll.chance == pytest.approx(1 - (5 / 6) ** 3)


def test_the_preview_foresees_each_step_of_the_days_end(table):
    zip_ = table.svalker(hp=2, disease={"strength": 2, "stage": 4}, treatment=1)
    food, resistance, wasting = table.preview(EndTurn())
    assert [(line.step, line.grave) for line in (food, wasting)] == [("food", False), ("wasting", True)]
    assert wasting.unless_resisted
    assert resistance.roll.chance == pytest.approx(11 / 36)
    assert table.end_day([1, 1, 2]).roll.modifiers == resistance.roll.modifiers
    assert zip_.status == "dying"


def test_a_waived_step_does_not_weigh_on_those_after_it(table):
    zip_ = table.svalker(hp=2, disease={"stage": 4})
    food, _, wasting = table.preview(EndTurn(waive=[{"character": zip_.id, "step": "food"}]))
    assert (food.waived, wasting.grave) == (True, False)


def test_the_preview_is_not_refused_when_keeping_a_cold_test_leads_to_a_resistance_roll(table):
    table.house(cold_illness=2)
    table.svalker(luck=1, items=[RATIONS], conditions=[{"name": "Icy", "temperature": -2}], disease={"stage": 1})
    table.end_day([1, 1])
    assert [line.step for line in table.preview(EndTurn())] == ["food", "cold", "resistance"]


def test_whose_move_it_is(table):
    def moves():
        return [table.view(seat).your_move for seat in (GM, ANNA, BORIS, ONLOOKER)]

    zip_ = table.svalker(luck=1, actions_left=1)
    assert moves() == [None, "actions", "character", None]
    table.play(Hunt(character=zip_.id), [1, 1, 1])
    assert moves() == ["end_turn", "decision", "character", None]
