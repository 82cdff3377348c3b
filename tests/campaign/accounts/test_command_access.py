"""Every command and every form, against every kind of person."""

import pytest

from campaign.games.registry import GAMES
from campaign.models import Entry
from sheets.games import forms_of
from tests.support.games import EVERY_COMMAND, EVERY_FORM, SCENES
from tests.support.party import NOTHING, Person, command_models, problem, rolled_back, stored
from tests.support.svalker_scene import MEMBER, POSTS, PRIVATE, allowed

# These name no character, so any player may open them. They learn whose they are when they are sent.
OF_NO_CHARACTER = {"enter_dice", "shares", "give_advantage"}


@pytest.mark.parametrize("system", GAMES)
def test_every_command_and_form_has_an_example(system):
    of_the_game = {command.model_fields["type"].default for command in GAMES[system].system.commands}
    shared = {*POSTS, "write_article", "delete_article", "pin_notes", "undo", "configure"}
    assert set(SCENES[system].commands) == set(command_models(system)) == of_the_game | shared
    assert set(SCENES[system].forms) == set(forms_of(system))


def refusals(scene, level, number):
    """The kinds of outsider take turns: the route turns them away, before it reads the command."""
    status = 404 if level == PRIVATE else 403
    refused = {person: status for person in allowed(scene, MEMBER) if person not in allowed(scene, level)}
    return refused | {scene.shut_out[number % len(scene.shut_out)]: 404}


@pytest.mark.one_database
@pytest.mark.parametrize(("system", "kind"), EVERY_COMMAND)
@pytest.mark.slow
@pytest.mark.sweep
def test_who_may_send_a_command(watched, kind):
    scene = watched
    body, level = scene.example(kind), scene.commands[kind].level
    refused = refusals(scene, level, list(scene.commands).index(kind))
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
@pytest.mark.parametrize(("system", "name"), EVERY_FORM)
@pytest.mark.slow
@pytest.mark.sweep
def test_who_may_open_and_send_a_form(watched, system, name):
    scene, example = watched, watched.forms[name]
    refused = refusals(scene, example.level, list(scene.forms).index(name))
    form = scene.form(name, **example.query(scene))
    data = form.filled(**example.typed(scene))
    del data["csrfmiddlewaretoken"]
    before = stored()
    for person, status in refused.items():
        if name not in OF_NO_CHARACTER or person is not scene.boris:
            assert person.get(form.action).status_code == status, person
            if forms_of(system)[name].previews:
                assert person.post(form.action, data | {"preview": 1}).status_code == status, person
        assert person.post(form.action, data).status_code == status, person
    assert Person().post(form.action, data).url.startswith("/accounts/login/")
    assert stored() == before

    for person in allowed(scene, example.level):
        with rolled_back():
            assert person.post(form.action, data).status_code == 302, person
            assert Entry.objects.count() == len(before["Entry"]) + 1


@pytest.mark.parametrize("system", SCENES)
@pytest.mark.parametrize("secrecy", ["secret", "secret_difficulty"])
@pytest.mark.slow
def test_only_the_gm_makes_a_check_secret(watched, secrecy):
    problem(watched.send(watched.anna, watched.example("check") | {secrecy: True}), 403)


@pytest.mark.parametrize("system", SCENES)
@pytest.mark.slow
def test_a_player_cannot_slip_another_character_into_a_check(watched):
    scene = watched
    problem(scene.send(scene.anna, scene.example("check") | {"characters": [scene.blob]}), 403)
    assert scene.state()["open_rolls"] == []


@pytest.mark.slow
def test_an_unmet_enemy_and_a_secret_roll_look_like_nothing_at_all(scene):
    roll = scene.roll(secret=True)
    for body, field, secret in [
        ({"type": "sleep"}, "character", scene.lurker),
        ({"type": "enter_dice", "faces": [6, 6, 6]}, "roll", roll),
        ({"type": "keep"}, "roll", roll),
    ]:
        hidden, missing = (problem(scene.send(scene.anna, body | {field: key}), 404) for key in (secret, NOTHING))
        assert hidden == missing


@pytest.mark.slow
def test_a_player_made_a_spectator_can_only_post(scene):
    scene.gm.api("PATCH", scene.url("api:member", scene.seat(scene.anna).key), {"role": "spectator"})
    problem(scene.send(scene.anna, scene.example("sleep")), 403)
    assert not scene.anna.open(scene.url("sheet", scene.zip)).all("button", "Sleep")
    assert scene.send(scene.anna, scene.example("post")).status_code == 201
