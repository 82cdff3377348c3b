"""What a player may not know."""

from tests.support.fate.table import FateTable
from tests.support.svalker.table import ANNA


def world(word, number):
    table = FateTable()
    ada, lurker = table.hero("Ada", tokens=1, gm_notes=word), table.enemy(word, tokens=1)
    wounds = {"max_stress": number, "consequences": {"mild": word}}
    thug = table.enemy("Thug", skills={"lore": number}, aspects=[word], items=[{"name": word}], mental=wounds)
    table.do("add_mob", name=word)
    table.do("add_advantage", lurker, name=word)
    table.do("compel", thug, aspect=word)
    table.do("check", lurker, skill="stealth", dice=number)
    table.do("check", ada, skill="perception", secret=True, label=word, dice=number)
    table.do("check", ada, skill="will", difficulty=number, secret_difficulty=True, dice=2)
    table.do("add_condition", ada, name=word, bonus=number, secret=True)
    table.do("adjust", ada, gm_notes=word * 2)
    table.fight(thug, ada)
    return table.known_to(ANNA)


def test_two_worlds_that_differ_only_in_secrets_look_the_same():
    assert world("Curse", 1) == world("Blessing", 4)


def test_an_enemys_roll_shows_its_dice_and_total_and_not_its_sheet(table):
    table.do("check", table.enemy("Thug", met=True, tokens=1, skills={"melee": 3}), skill="melee", dice=1)
    (roll,) = table.view(ANNA).open_rolls
    assert (roll.faces, roll.total, roll.skill, roll.bonus, roll.odds.totals) == ([1, 0, 0, 0], 4, None, None, [])
    assert "melee" not in str(table.public_log())


def test_a_secret_condition_shows_as_hidden_once_it_is_rolled(table, ada):
    table.do("add_condition", ada, name="Cursed", bonus=-2, secret=True)
    assert table.offer(ada, ANNA, skill="will").roll.bonus == 0
    roll = table.do("check", ada, skill="will", dice=0, by=ANNA).roll
    assert (roll.total, [modifier.reason for modifier in roll.modifiers]) == (-2, ["hidden"])
    assert "Cursed" not in table.known_to(ANNA)


def test_what_is_unmet_is_as_if_it_were_not_until_it_acts_on_the_party(table, ada):
    lurker = table.enemy("Lurker", tokens=1)
    roll = table.do("check", lurker, skill="stealth", dice=0).roll.id
    assert table.no("keep", roll=roll, by=ANNA) == "not_found.roll"
    assert table.no("oppose", ada, skill="will", target=lurker, by=ANNA) == "not_found.character"
    assert table.no("check", ada, skill="will", secret=True, by=ANNA) == "forbidden.gm_only"
    table.do("oppose", lurker, skill="stealth", target=ada, dice=0)
    assert table.sheet(lurker, ANNA).name == "Lurker"


def test_how_an_enemy_bears_a_blow_is_a_part_of_its_sheet():
    def struck(**way):
        table = FateTable()
        table.fight(ada := table.hero("Ada"), thug := table.enemy("Thug"), table.enemy("Rat"))
        table.wound(ada, thug, 2)
        table.do("absorb", thug, **way)
        in_the_conflict = table.known_to(ANNA)
        table.do("flee", thug)
        return in_the_conflict, table.known_to(ANNA)

    assert struck(stress=2) == struck(consequences={"mild": "Winded"})


def test_treating_an_enemy_does_not_tell_how_grave_its_wound_is():
    def treated(slot):
        table = FateTable()
        thug = table.enemy("Thug", met=True, physical={"consequences": {slot: slot.upper()}})
        roll = table.do("treat", table.hero("Ada", tokens=1), target=thug, severity=slot, dice=4).roll.id
        waiting = table.known_to(ANNA)
        table.do("keep", roll=roll)
        return waiting, table.known_to(ANNA)

    assert treated("mild") == treated("moderate") == treated("severe")
