"""Every command and every form, against every kind of person."""

import pytest

from campaign.models import Entry
from rules.registry import SYSTEMS
from sheets.systems import PAGES
from tests.party import NOTHING, Person, command_models, problem, rolled_back, stored
from tests.scene import COMMANDS, FORMS, MEMBER, allowed


def test_every_command_and_form_has_an_example():
    of_the_game = {command.model_fields["type"].default for command in SYSTEMS["svalker"].commands}
    assert set(COMMANDS) == set(command_models()) == of_the_game | {"post", "pin_notes", "undo", "configure"}
    assert set(FORMS) == set(PAGES["svalker"].forms)


def refusals(scene, level, number):
    """The kinds of outsider take turns: the route turns them away, before it reads the command."""
    refused = dict.fromkeys(allowed(scene, MEMBER)[len(allowed(scene, level)) :], 403)
    return refused | {scene.shut_out[number % len(scene.shut_out)]: 404}


@pytest.mark.one_database
@pytest.mark.parametrize("kind", COMMANDS)
def test_who_may_send_a_command(watched, kind):
    scene = watched
    body, level = scene.example(kind), COMMANDS[kind].level
    refused = refusals(scene, level, list(COMMANDS).index(kind))
    before = stored()
    for person, status in refused.items():
        problem(scene.send(person, body), status)
    problem(scene.send(Person(), body), 401)
    # The buttons' route plays commands as the API does, so it gets only those on either side of the line.
    nearest = next(iter(refused))
    assert scene.press(nearest, body).status_code == refused[nearest]
    assert stored() == before

    people = allowed(scene, level)
    for person, way, status in [*((person, scene.send, 201) for person in people), (people[-1], scene.press, 302)]:
        with rolled_back():
            response = way(person, body)
            assert response.status_code == status, (person, response.content)
            assert Entry.objects.count() == len(before["Entry"]) + 1


@pytest.mark.one_database
@pytest.mark.parametrize("name", FORMS)
def test_who_may_open_and_send_a_form(watched, name):
    scene, example = watched, FORMS[name]
    refused = refusals(scene, example.level, list(FORMS).index(name))
    form = scene.form(name, **example.query(scene))
    data = form.filled(**example.typed(scene))
    del data["csrfmiddlewaretoken"]
    before = stored()
    for person, status in refused.items():
        # This one is the same for any roll, and learns whose it is when it is sent.
        if (name, person) != ("enter_dice", scene.boris):
            assert person.get(form.action).status_code == status, person
            if PAGES["svalker"].forms[name].previews:
                assert person.post(form.action, data | {"preview": 1}).status_code == status, person
        assert person.post(form.action, data).status_code == status, person
    assert Person().post(form.action, data).url.startswith("/accounts/login/")
    assert stored() == before

    for person in allowed(scene, example.level):
        with rolled_back():
            assert person.post(form.action, data).status_code == 302, person
            assert Entry.objects.count() == len(before["Entry"]) + 1


@pytest.mark.parametrize("secrecy", ["secret", "secret_difficulty"])
def test_only_the_gm_makes_a_check_secret(scene, secrecy):
    problem(scene.send(scene.anna, scene.example("check") | {secrecy: True}), 403)


def test_a_player_cannot_slip_another_character_into_a_check(scene):
    problem(scene.send(scene.anna, scene.example("check") | {"characters": [scene.blob]}), 403)
    assert scene.state()["open_rolls"] == []


def test_an_unmet_enemy_and_a_secret_roll_look_like_nothing_at_all(scene):
    roll = scene.roll(secret=True)
    for body, field, secret in [
        ({"type": "sleep"}, "character", scene.lurker),
        ({"type": "enter_dice", "faces": [6, 6, 6]}, "roll", roll),
        ({"type": "keep"}, "roll", roll),
    ]:
        hidden, missing = (problem(scene.send(scene.anna, body | {field: key}), 404) for key in (secret, NOTHING))
        assert hidden == missing


def test_a_player_made_a_spectator_can_only_post(scene):
    scene.gm.api("PATCH", scene.url("api:member", scene.seat(scene.anna).key), {"role": "spectator"})
    problem(scene.send(scene.anna, scene.example("sleep")), 403)
    assert not scene.anna.open(scene.url("sheet", scene.zip)).all("button", "Sleep")
    assert scene.send(scene.anna, scene.example("post")).status_code == 201
