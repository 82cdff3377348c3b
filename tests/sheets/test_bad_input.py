"""Junk in a page's fields and address; and what people really type."""

import re
from functools import partial
from itertools import cycle, product
from urllib.parse import urlencode

import pytest

from campaign.models import Entry, User
from sheets.forms.fields import Number, Words
from sheets.games import forms_of
from sheets.svalker.forms.coordinates import SquareField, SquaresField
from tests.support.pages import Page
from tests.support.party import DIALOG, HTMX, PASSWORD, Person, rolled_back, stored
from tests.support.svalker_scene import B1, FORMS, at, pages_for

pytestmark = pytest.mark.bad_input

JUNK = ["", "a\0b", "9" * 5000, "-99999", "\ud800:%(x)s:1e400"]
STORABLE = ["", "9" * 5000, "-99999", ":%(x)s:1e400"]  # the rest is refused before any page sees it
NUMBERS = ("min_pool", "strength", "luck", "quantity", "damage", "difficulty", "turns", "amount", "temperature")
NUMBERS += ("width", "by", "yields0_1", "position", "pip")
WITHOUT_INPUTS = ("withdraw_post", "reveal_room", "publish_article", "restore_version", "delete_article")


def encoded(query):
    return urlencode(query, errors="surrogatepass")


def assert_copes(send):
    """It either works, or is refused in words and leaves no entry."""
    entries = Entry.objects.count()
    with rolled_back():
        response = send()
        assert response.status_code in (200, 201, 204, 302, 400, 403, 404, 409, 422)
        if response.status_code >= 400:
            assert response.content
            assert Entry.objects.count() == entries


def kinds_of_field(scene, name, query, form):
    """One control of each kind. A kind is a class of field, or one part of a row."""
    fields = forms_of("svalker")[name](scene.reader(), query).fields
    return {
        type(fields[control]) if control in fields else re.sub(r"\d+_", "_", control): control
        for control in form.values
        if control != "csrfmiddlewaretoken"
    }


def test_each_kind_of_field_copes_with_each_junk(scene):
    tried = set()
    for name, example in FORMS.items():
        with rolled_back():
            query, typed = example.query(scene), example.typed(scene)
            form = scene.form(name, **query)
            kinds = kinds_of_field(scene, name, query, form)
            for field, junk in product([field for kind, field in kinds.items() if kind not in tried], JUNK):
                assert_copes(partial(form.send, HTMX, **typed | {field: junk}))
            tried |= kinds.keys()
    assert {Number, Words, SquareField, SquaresField, "yields_0", "resources_1", "effects_2"} <= tried


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.sweep
def test_a_form_copes_with_junk_in_all_its_fields_and_in_its_address(scene, name):
    query = FORMS[name].query(scene)
    form, number = scene.form(name, **query), list(FORMS).index(name)
    # Blanks can pass the fields and reach the form's own code. The other kinds of junk take turns.
    for junk in ("", JUNK[1 + number % 4]):
        data = dict.fromkeys(form.values.keys() - {"csrfmiddlewaretoken"}, junk)
        assert_copes(partial(scene.gm.post, form.action, data, HTMX))
        if forms_of("svalker")[name].previews:
            assert_copes(partial(scene.gm.post, form.action, data | {"preview": 1}, HTMX))

    data = form.filled(**FORMS[name].typed(scene))
    spoilt = [query | {field: "a\0b"} for field in query] + [{}] * bool(query)
    if name in ("post", "adjust"):  # every form reads the first alike, and only these read the others
        spoilt += [query | dict.fromkeys(("next", "only", "away"), junk) for junk in JUNK[1:3]]
    spoilt += [query | {"character": key} for key in (scene.wolf, scene.gnat) if "character" in query]
    for address in spoilt:
        url = f"{scene.url('fill_in', name)}?{encoded(address)}"
        assert_copes(partial(scene.gm.post, url, data, DIALOG))


@pytest.mark.one_database
@pytest.mark.parametrize("name", [name for name in FORMS if name not in WITHOUT_INPUTS])
@pytest.mark.sweep
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(scene, name):
    form = scene.form(name, **FORMS[name].query(scene))
    typed = {field: "Typed with care" for field, control in form.controls.items() if control.tag == "textarea"}
    wrong = [(field, "abc", "whole number") for field in NUMBERS if field in form.controls]
    wrong += [(field, "a\0b", "Null characters") for field in ("text", "name", "history") if field in form.controls]
    wrong += [
        (field, "bogus", "no longer on offer") for field in ("player", "character", "items") if field in form.controls
    ]
    wrong += [("square", "4C", "not a square")] * (name == "place")
    wrong += [(f"in-{scene.rat}", "abc", "whole number")] * (f"in-{scene.rat}" in form.controls)
    wrong += [("move", "bogus", "no longer on offer")] * (name == "declare")
    wrong += [(field, "bogus", "no longer on offer") for field in ("events", "order0") if field in form.controls]
    wrong += [("label", "a\0b", "Null characters")] * (name == "free_roll")
    wrong += [("story", "a\0b", "Null characters")] * (name in ("offer_barter", "answer_check"))
    wrong += [(field, "soon", "valid date") for field in ("until", "deadline") if field in form.controls]
    field, junk, cause = wrong[0] if wrong else ("faces", "7", "not a face")
    if name in ("end_turn", "archive_character"):
        field, junk, cause = "waive" if name == "end_turn" else "characters", "bogus", "no longer on offer"
    typed = FORMS[name].typed(scene) | typed | {field: junk}
    before = stored()
    # The page and the dialog draw a form with one partial, so they take turns.
    page = Page(scene.gm, form.send(DIALOG if list(FORMS).index(name) % 2 else None, **typed))
    assert (page.status, cause in page.text) == (400, True), page.text
    kept = {field: "on" if value is True else value for field, value in typed.items() if value != "bogus"}
    assert {field: page.command_form()[field] for field in kept} == kept
    assert stored() == before


def test_a_form_that_is_not_drawn_again_names_the_cause_in_a_line(scene):
    line = scene.form("adjust", character=scene.zip).send(HTMX, luck="abc")
    assert (line.status_code, "Luck: It must be a whole number" in line.content.decode()) == (400, True)


def test_a_refusal_of_the_rules_keeps_what_was_typed_too(scene):
    page = scene.form("adjust", character=scene.zip).submit(hp="9", looks="Typed with care")
    assert (page.status, "maximum, which is 4" in page.text) == (400, True)
    assert page.command_form()["looks"] == "Typed with care"


def test_the_buttons_route_refuses_junk_in_words(scene):
    before = stored()
    for command in [*JUNK, "{", "[]", '{"type": "fly"}', '{"type": "post", "text": "\\ud800"}', '{"type": "sleep"}']:
        for headers in (None, HTMX):
            response = scene.gm.post(scene.url("press"), {"command": command}, headers)
            assert (response.status_code, bool(response.content)) == (400, True)
    assert scene.gm.post(scene.url("press"), {"command": "x" * 1_100_000}).status_code == 413
    assert stored() == before


@pytest.mark.parametrize("way", ["//elsewhere.invalid/", "https://elsewhere.invalid/", "/\\elsewhere.invalid", "/\n"])
def test_the_way_back_never_leaves_the_site(party, way):
    assert party.press(party.gm, {"type": "post", "text": "Hello"}, next=way).url == party.url("table")


def test_the_log_copes_with_junk_in_its_address(scene):
    for field in ("character", "kind", "turn", "cursor"):
        for junk, headers in zip(JUNK[1:], cycle([None, HTMX])):
            response = scene.anna.get(f"{scene.url('log')}?{encoded({field: junk})}", headers)
            assert response.status_code in (400, 404), (field, junk)
    for name in ("event", "report", "sheet", "fill_in"):
        assert scene.anna.get(scene.url(name, "x" * 300)).status_code == 404, name


def test_the_map_copes_with_junk_in_its_address(scene):
    for junk in [*STORABLE, "A0", "A1:B2", "ZZ99", scene.lurker, scene.wolf]:
        url = f"{scene.url('map')}?{encoded(dict.fromkeys(('square', 'character', 'mode'), junk))}"
        assert [person.get(url).status_code for person in (scene.gm, scene.anna)] == [200, 200], junk[:20]


def test_the_fights_page_copes_with_junk_in_its_address(brawl):
    for junk in [*STORABLE, brawl.lurker, brawl.wolf]:
        url = f"{brawl.url('fight')}?{encoded(dict.fromkeys(('character', 'target', 'stat', 'melee_defence'), junk))}"
        assert brawl.anna.get(url).status_code == 200, junk[:20]


def test_the_other_forms_cope_with_junk(party, settings):
    settings.OPEN_SIGNUP = settings.MAIL_IS_SET_UP = True
    newcomer = {"username": "olga", "password1": PASSWORD, "password2": PASSWORD, "email": "", "time_zone": ""}
    for person, url, good in [
        (party.gm, "/new/svalker/", {"name": "A", "language": "en", "dice": "server", "min_pool": 1}),
        (party.gm, party.url("make_invite"), {"role": "gm", "days": 1}),
        (party.gm, party.url("change_role", party.seat(party.anna).key), {"role": "gm"}),
        (party.gm, "/accounts/", {"language": "en", "time_zone": "", "email": ""}),
        (party.gm, "/accounts/tokens/", {"name": "bot"}),
        (party.gm, "/accounts/password/", {"old_password": "wrong", "new_password1": "a", "new_password2": "a"}),
        (None, "/accounts/login/", {"username": "anna", "password": PASSWORD, "next": "/"}),
        (None, "/accounts/language/", {"language": "ru", "next": "/"}),
        (None, "/accounts/reset/", {"email": "a@example.org"}),
        (None, "/accounts/signup/", newcomer),
    ]:
        # Each junk gets every field of a short form, and a share of those of a long one.
        for field, junk in list(product(good, JUNK))[:: 1 if len(good) < 3 else 2]:
            assert_copes(partial((person or Person()).post, url, good | {field: junk}))
    assert party.gm.post(f"/accounts/tokens/{10**30}/revoke/").status_code == 404
    for key in ("x", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5"):
        assert "has expired" in Person().open(f"/accounts/reset/{key}/x/").text


@pytest.mark.parametrize(("typed", "meant"), [("+2", 2), ("−1", -1), ("–1", -1), (" 2 ", 2), ("- 1", -1)])
def test_a_number_is_read_as_people_type_it(party, typed, meant):
    party.form("set_weather").send(temperature=typed)
    assert party.state()["weather"] == meant


@pytest.mark.parametrize("typed", ["6+3+2", "6 3 2", "6,3,2", "632", " 6, 3, 2 ", "6 + 3 + 2"])
def test_faces_are_read_as_people_type_them(scene, typed):
    scene.roll()
    scene.anna.open(scene.url("sheet", scene.zip)).form("faces").send(faces=typed)
    assert scene.state()["open_rolls"][0]["faces"] == [6, 3, 2]


def test_the_wrong_number_of_faces_says_how_many_are_wanted(scene):
    response = scene.form("enter_dice", by=scene.anna, roll=scene.roll()).send(HTMX, faces="6 3")
    assert (response.status_code, b"3 dice" in response.content) == (422, True)


@pytest.mark.one_database
def test_what_people_write_stays_text_on_every_page(scene):
    text = "\"'></textarea><img src=x onerror=alert(1)> {{ 7*7 }} {% x %} %(name)s %s {0}"
    thing = {"name": text, "description": text}
    finds, yields = [{"needs": 9, "item": thing}], [{"resource": text}]
    square = at(B1, **thing, gm_notes=text, finds=finds, yields=yields, buildings=[{"name": text}])
    scene.do("set_squares", squares=[square])
    scene.do("set_yields", terrain="plain", yields=yields)
    scene.do("add_find", square=B1, needs=0, item=thing | {"identify_needs": 2, "unknown_name": text})
    scene.do("edit_recipe", recipe=scene.cairn, name=text, resources={text: 1}, buildings=[text], item=thing)
    scene.do("edit_action", action=scene.fishing, **thing)
    prose = dict.fromkeys(("name", "looks", "personality", "history", "gm_notes"), text)
    for character in (scene.zip, scene.blob, scene.wolf):
        scene.do("adjust", character=character, **prose)
    effects = [{"on": "hunt", "dice": 1}]
    scene.do("edit_item", character=scene.zip, item=scene.rations, name=text, description=text, effects=effects)
    scene.do("edit_catalogue", item=scene.lamp, name=text, description=text)
    scene.do("edit_bestiary", beast=scene.rat, name=text, looks=text, items=[thing])
    scene.do("add_condition", character=scene.zip, name=text, dice=1, turns=1)
    scene.do("configure", name=text)
    scene.do("pin_notes", text=text)
    night = scene.do("end_turn").key
    scene.do("post", text=text)
    scene.roll([1, 1, 1], label=text)
    scene.do("eat", character=scene.zip, item=scene.rations)
    scene.do("undo")
    scene.second_round()
    scene.do("join_fight", enemies=[{"beast": scene.rat, "side": text}])
    User.objects.get(username="greta").tokens.update(name=text)

    urls = [*pages_for(scene, scene.gm), scene.url("report", night), "/accounts/"]
    forms = {name: form for name, form in FORMS.items() if name not in ("enter_dice", "new_map")}
    urls += [scene.url("fill_in", name, **form.query(scene)) for name, form in forms.items()]
    pages = [scene.gm.open(url) for url in urls] + [scene.anna.open(url) for url in pages_for(scene, scene.anna)]
    pages.append(Person().open(scene.invite().get_absolute_url()))
    pages.append(Page(scene.gm, scene.press(scene.gm, scene.example("equip") | {"item": scene.rations})))
    for page in pages:
        assert text in page.text, page.url
        assert not [one for one in page.elements if "onerror" in one.attrs], page.url
    line = scene.press(scene.gm, scene.example("equip") | {"item": scene.rations}, HTMX)
    assert (line["Content-Type"].startswith("text/plain"), text in line.content.decode()) == (True, True)


def test_an_address_that_is_not_text_is_refused(party):
    assert party.anna.get(party.url("log") + "?" + encoded({"q": "\ud800"})).status_code == 400
    assert party.gm.get(party.url("fill_in", "edit_post", event="a\0")).status_code == 400
