"""What Svalker's pages say of a day's end, before it and while its roll waits."""

import pytest

pytestmark = pytest.mark.one_database


def test_the_preview_and_confirming_the_death_agree_on_the_time_left(scene):
    scene.do("end_turn")
    scene.do("adjust", character=scene.gnat, dying_days=1, disease={"stage": 1})
    preview = scene.gm.open(scene.url("fill_in", "end_turn"))
    assert "Gnat will run out of time tonight" in preview.text
    assert ("this waits with it" in preview.text, "is out of time" in preview.text) == (True, False)
    preview.press("End the day")
    sheet = scene.gm.open(scene.url("sheet", scene.gnat))
    assert "Held until this roll is settled: the dying clock." in sheet.text
    (button,) = sheet.all("button", "Confirm the death")
    assert button.attrs["data-confirm"].startswith("Gnat runs out of time once last night's roll is settled")


def test_a_morning_collapse_is_foreseen_and_then_named_as_held(scene):
    scene.do("adjust", character=scene.zip, fatigue=8, disease={"stage": 1})
    assert "In the morning: Zip collapses" in scene.gm.open(scene.url("fill_in", "end_turn")).text
    scene.do("end_turn")
    assert "settled: the morning's collapse." in scene.anna.open(scene.url("sheet", scene.zip)).text


def test_the_gm_is_told_that_a_check_keeps_the_nights_roll(scene):
    scene.do("adjust", character=scene.zip, disease={"stage": 1})
    scene.do("end_turn")
    scene.all_dice_show(1)
    assert "This keeps it as it stands" in scene.gm.open(scene.url("fill_in", "check", character=scene.zip)).text


def test_a_player_is_told_why_no_check_can_be_made_before_the_nights_dice(scene):
    scene.do("adjust", character=scene.zip, disease={"stage": 1})
    scene.do("end_turn")
    assert "still waits for its dice" in scene.anna.open(scene.url("sheet", scene.zip)).follow("Make a check").text
