"""The map's forms, sent as their pages draw them; its picture; and what its size costs."""

from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.party import HTMX, has, problem, rolled_back, stored, undone_after
from tests.support.svalker_scene import A1, A2, B1, B2, C3, at

pytestmark = pytest.mark.one_database

WHOLE = [(x, y) for y in range(64) for x in range(64)]


def squares(party, by=None):
    return {square["label"]: square for square in party.state(by)["squares"]}


def palette(party):
    """The brushes are buttons, which a form leaves out until one is pressed."""
    page = party.gm.open(party.url("map", mode="paint"))
    form = page.form("squares")
    form.values["brush"] = []
    form.brushes = {button.attrs["value"] for button in page.all("button") if button.attrs.get("name") == "brush"}
    return form


def tool(scene, label, text):
    return scene.gm.open(scene.url("map", square=label)).follow(text).command_form()


@pytest.mark.parametrize("random", [True, False])
def test_a_new_map_has_the_party_on_its_only_known_square(party, random):
    zip_ = party.make("add_character", name="Zip", player="anna")
    assert party.anna.get(party.url("map_picture")).status_code == 404
    with undone_after(party):
        form = party.gm.open(party.url("map")).follow("Start a map").command_form()
        assert form.submit(width="5", height="3", random=random).url == party.url("map")
        land = squares(party)
        assert set(land) == {column + row for column in "ABCDE" for row in "123"}
        assert [label for label, square in squares(party, party.anna).items() if square["terrain"]] == ["C2"]
        assert party.sheet(zip_)["square"] == [2, 1]
        assert random or {square["terrain"] for square in land.values()} == {"plain"}


def test_a_new_map_does_not_replace_the_old(scene):
    before = stored()
    assert scene.form("new_map").send().status_code == 422
    assert stored() == before


def test_squares_are_read_as_people_type_them(scene):
    scene.do("set_squares", squares=[at((5, 6)), at((-1, -1))])
    form, block = palette(scene), {column + row for column in "BCD" for row in "2345"}
    for typed, meant in {
        "b2:d5, f7": block | {"F7"},
        "D5-B2": block,
        " b5 – d2; ": block,
        "a1 c 3,a1": {"A1", "C3"},
        "а1, В2:с2": {"A1", "B2", "C2"},  # in Cyrillic
        "\ufeffA1\r\nB1": {"A1", "B1"},
        "ZZ99": {"ZZ99"},
        "zz99:a1": {"ZZ99", "A99", "ZZ1", "A1"},
    }.items():
        with rolled_back():
            assert form.send(HTMX, squares=typed, brush="water").status_code == 204, typed
            assert {label for label, square in squares(scene).items() if square["terrain"] == "water"} == meant


def test_what_cannot_be_painted_is_refused_with_its_cause(scene):
    form, before = palette(scene), stored()
    for typed, brush, status, cause in [
        ("", "water", 400, "Select some"),
        ("A1, 4C", "water", 400, "4C"),
        ("A0", "water", 400, "A0"),
        ("A100", "water", 400, "A100"),
        ("Ж1", "water", 400, "Ж1"),
        ("D1", "water", 400, "D1 is beyond the map"),
        ("A1:B1", "erase", 422, "B1"),
        ("C3:D3", "erase", 400, "D3"),
    ]:
        response = form.send(HTMX, squares=typed, brush=brush)
        assert (response.status_code, cause in response.content.decode()) == (status, True), typed
    assert stored() == before


def test_each_brush_changes_its_one_thing(scene):
    scene.do("set_squares", squares=[at(point, name="Kept", temperature=1) for point in (A2, B2)])
    scene.do("set_squares", squares=[at(A2, terrain="hills")])
    form, before = palette(scene), squares(scene)
    strokes = {"open": {"open": True}, "hide": {"open": False}, "temperature": {"temperature": -1}}
    terrains = form.brushes - {*strokes, "erase"}
    assert {"plain", "jungle"} <= terrains
    for brush, change in (strokes | {terrain: {"terrain": terrain} for terrain in terrains}).items():
        with undone_after(scene):
            form.send(squares="A2:B2", brush=brush)
            for label, square in squares(scene).items():
                wanted = before[label] | (change if label in ("A2", "B2") else {})
                assert square | {"yields": None} == wanted | {"yields": None}, brush
    with undone_after(scene):
        form.send(squares="A2:B2", brush="erase")
        assert squares(scene).keys() == before.keys() - {"A2", "B2"}


@pytest.mark.parametrize(
    ("side", "corners"),
    [("north", {"A98", "C99"}), ("south", {"A4", "C5"}), ("west", {"ZY1", "ZZ3"}), ("east", {"D1", "E3"})],
)
def test_the_map_grows_into_the_unknown_and_no_square_is_renamed(scene, side, corners):
    before = squares(scene)
    with undone_after(scene):
        scene.form("grow_map").send(towards=side, by="2", terrain="swamp")
        land = squares(scene)
        added = land.keys() - before.keys()
        assert (len(added), corners <= added) == (6, True)
        assert all(has(land[label], terrain="swamp", open=False) for label in added)
        assert {label: land[label] for label in before} == before


def test_a_square_is_edited(scene):
    words = {"name": "The ford", "description": "Wide.", "gm_notes": "Deep.", "terrain": "water"}
    row = {"yields0_0": "Eels", "yields0_1": "2", "yields0_2": "agility", "yields0_3": "bad"}
    eels = {"resource": "Eels", "per_success": 2, "stat": "agility", "kind": "food", "badness": 1}
    with undone_after(scene):
        tool(scene, "B2", "Edit the square").send(**words, **row, temperature="−2", open=True, own_yields=True)
        assert has(squares(scene)["B2"], **words, temperature=-2, open=True, yields=[eels])
        text = scene.anna.open(scene.url("map", square="b2")).text
        assert [word in text for word in ("The ford", "Wide.", "Eels", "Deep.")] == [True, True, True, False]


def test_a_squares_form_sent_untouched_changes_nothing(scene):
    yields = [{"resource": "Eels", "kind": "food", "badness": 3}, {"resource": "Clay", "per_success": 4}]
    full = {"name": "Ford", "description": "One.\n\nTwo.", "searched": 2, "temperature": -1, "yields": yields}
    scene.do("set_squares", squares=[at(B2, **full, finds=[{"needs": 4, "item": {"name": "Key"}}]), at(C3, yields=[])])
    before = stored()
    for label in ("B1", "B2", "C3"):
        assert scene.form("edit_square", square=label).send().status_code == 302
        assert stored() == before, label


def test_a_squares_form_left_open_spares_what_changed_meanwhile(scene):
    form = scene.form("edit_square", square="B2")
    scene.do("scout", character=scene.zip, square=B2)
    form.send(name="The ford")
    assert has(squares(scene)["B2"], name="The ford", open=True)


def test_a_square_goes_back_to_its_terrains_yields(scene):
    scene.do("set_squares", squares=[at(B1, yields=[{"resource": "Clay"}])])
    scene.form("edit_square", square="B1").send(own_yields=False)
    assert [offered["resource"] for offered in squares(scene)["B1"]["yields"]] == ["Straw"]


def test_finds_are_hidden_from_the_catalogue_or_made_up(scene):
    with undone_after(scene):
        form = tool(scene, "A1", "+ Find from the catalogue")
        form.send(listed=scene.lamp, needs="3", quantity="2", identify_needs="4", unknown_name="Glass egg")
        (find,) = squares(scene)["A1"]["finds"]
        assert find["needs"] == 3
        assert has(find["item"], name="Lamp", kind="tool", quantity=2, identify_needs=4, unknown_name="Glass egg")
    with undone_after(scene):
        tool(scene, "A1", "+ Find of your own").send(name="Harpoon", needs="0", effects0_0="hunt", effects0_1="1")
        (item,) = squares(scene, scene.anna)["A1"]["items"]
        assert has(item, name="Harpoon", effects=[{"on": "hunt", "dice": 1, "pip": 0}])


def test_a_find_is_taken_away_on_its_panel(scene):
    scene.do("add_find", square=A1, needs=2, item={"name": "Key"})
    with undone_after(scene):
        scene.gm.open(scene.url("map", square="A1")).press("Remove")
        assert squares(scene)["A1"]["finds"] == []


def test_a_building_warms_those_on_its_square(scene):
    scene.do("set_weather", temperature=-2)
    with undone_after(scene):
        tool(scene, "B1", "+ Building").send(name="Hut", warmth="+1")
        assert [building["name"] for building in squares(scene, scene.anna)["B1"]["buildings"]] == ["Hut"]
        assert scene.sheet(scene.zip)["cold"] == -1


def test_placing_opens_a_square_for_the_party_and_not_for_an_enemy(scene):
    form = tool(scene, "C2", "Put somebody here")
    assert form["characters"] == ""
    with undone_after(scene):
        form.send(characters=[scene.zip, scene.gnat])
        assert [scene.sheet(key)["square"] for key in (scene.zip, scene.gnat, scene.wolf)] == [[2, 1], [2, 1], B1]
        assert (squares(scene)["C2"]["open"], scene.sheet(scene.zip)["actions_left"]) == (True, 3)
    with undone_after(scene):
        form.send(characters=[scene.wolf], square="в2")
        assert (scene.sheet(scene.wolf)["square"], squares(scene)["B2"]["open"]) == (B2, False)
    with undone_after(scene):
        form.send(characters=[scene.zip], square="")
        assert scene.sheet(scene.zip)["square"] is None
    with undone_after(scene):
        tool(scene, "B2", "+ Enemy").send(name="Rat")
        assert scene.sheet("Rat")["square"] == B2


@pytest.mark.parametrize(("label", "button", "point", "left"), [("A1", "Travel", A1, 2), ("B2", "Scout", B2, 0)])
def test_a_player_sets_out_from_a_squares_panel(scene, label, button, point, left):
    with undone_after(scene):
        scene.anna.open(scene.url("map", square=label)).press(button)
        assert has(scene.sheet(scene.zip), square=point, actions_left=left)


def test_part_of_a_stack_is_dropped_and_picked_up(scene):
    def pile():
        return {item["name"]: item["quantity"] for item in squares(scene, scene.anna)["B1"]["items"]}

    with undone_after(scene):
        scene.anna.open(scene.url("sheet", scene.zip)).follow("Drop").command_form().send(quantity="2")
        assert (pile()["Rations"], scene.pack(scene.zip)["Rations"]["quantity"]) == (2, 1)
    with undone_after(scene):
        scene.boris.open(scene.url("map")).follow("A part").command_form().send(quantity="3")
        assert (pile()["Pebbles"], scene.pack(scene.blob)["Pebbles"]["quantity"]) == (1, 3)


def test_the_picture_is_well_formed_and_names_in_it_stay_text(scene):
    name = "<&\"'></text><script>alert(1)</script> ]]> &nbsp; {0}"
    scene.do("configure", name=name)
    scene.do("adjust", character=scene.zip, name=name)
    scene.do("adjust", character=scene.blob, name="\uffff\ufffe")
    scene.do("set_squares", squares=[at(A1, name=name)])
    for person, query in ((scene.anna, {}), (scene.gm, {"secrets": ""})):
        response = person.get(scene.url("map_picture", **query))
        assert response["Content-Type"].startswith("image/svg+xml")
        assert response["Content-Disposition"].startswith("attachment")
        elements = list(ElementTree.fromstring(response.content).iter())
        assert not [element for element in elements if element.tag.endswith("script")]
        assert sum(name in (element.text or "") for element in elements) == 3


@pytest.mark.parametrize(("width", "cropped"), [(12, False), (13, True)])
def test_players_get_only_their_part_of_a_large_map(scene, width, cropped):
    scene.form("grow_map").send(towards="east", by=str(width - 3))
    far = f"{'ABCDEFGHIJKLM'[width - 1]}1"
    drawn = [f'data-square="{far}"' in person.open(scene.url("map")).html for person in (scene.gm, scene.anna)]
    assert drawn == [True, not cropped]


def test_a_hole_in_the_map_is_drawn(scene):
    assert "no way through" not in scene.anna.open(scene.url("map")).text
    scene.do("remove_squares", squares=[B2])
    assert "no way through" in scene.anna.open(scene.url("map")).text


def queries(request):
    with rolled_back(), CaptureQueriesContext(connection) as made:
        assert request().status_code in (200, 201)
    return len(made)


def test_the_largest_map_is_painted_at_once_and_slows_neither_a_sheet_nor_a_roll(scene):
    requests = [lambda: scene.anna.get(scene.url("sheet", scene.zip))]
    requests += [lambda kind=kind: scene.send(scene.anna, scene.example(kind)) for kind in ("check", "hunt", "search")]
    requests[0]()  # so that neither count has what happens only once
    small = list(map(queries, requests))
    body = {"type": "set_squares", "squares": [at(point, terrain="jungle") for point in WHOLE]}
    assert scene.send(scene.gm, body).status_code == 201
    land = [data for (kind, _key), data in scene.records().items() if kind == "square"]
    assert [square["terrain"] for square in land] == ["jungle"] * len(WHOLE)
    assert list(map(queries, requests)) == small
    problem(scene.send(scene.gm, scene.example("grow_map")), 422)


def test_the_largest_map_is_painted_at_once_on_the_page(scene):
    scene.do("set_squares", squares=[at(WHOLE[-1])])
    with undone_after(scene):
        assert palette(scene).send(HTMX, squares="A1:BL64", brush="water").status_code == 204
        land = [data for (kind, _key), data in scene.records().items() if kind == "square"]
        assert {(square["x"], square["y"], square["terrain"]) for square in land} == {(*xy, "water") for xy in WHOLE}


@pytest.mark.parametrize("brush", ["open", "hide", "temperature", "erase"])
def test_a_brush_that_is_no_terrain_passes_over_a_hole(scene, brush):
    scene.do("remove_squares", squares=[B2])
    form = palette(scene)
    response = form.send(HTMX, squares="B2", brush=brush)
    assert (response.status_code, "B2 is off the map" in response.content.decode()) == (422, True)
    with undone_after(scene):
        assert form.send(HTMX, squares="A2:C2", brush=brush).status_code == 204
        assert "B2" not in squares(scene)
    form.send(squares="B2", brush="swamp")
    assert squares(scene)["B2"]["terrain"] == "swamp"


def test_a_panel_left_open_does_not_bring_an_erased_square_back(scene):
    panel = scene.gm.open(scene.url("map", square="A2"))
    scene.do("remove_squares", squares=[A2])
    assert panel.press("Fog over").status == 422
    assert "A2" not in squares(scene)


@pytest.mark.parametrize(("brush", "words"), [("hide", "fogged over"), ("open", "opened")])
def test_the_log_says_which_way_the_fog_went(scene, brush, words):
    palette(scene).send(squares="A2:B2", brush=brush)
    assert next(event["text"] for event in scene.log() if event["code"] == "set_squares").endswith(f"→ {words}")


def test_placing_says_first_that_a_fogged_square_will_open(scene):
    def warns(label):
        page = scene.gm.open(scene.url("map", square=label)).follow("Put somebody here")
        return f"{label} is fogged. Putting a svalker there opens it" in page.text

    assert (warns("C2"), warns("A1")) == (True, False)


def test_a_successor_on_no_square_is_told_so_and_the_gm_can_place_it(scene):
    for key in (scene.zip, scene.blob, scene.gnat):
        scene.do("adjust", character=key, status="dead")
    newt = scene.make("make_character", by=scene.anna, name="Newt")
    assert "not on the map yet" in scene.log(scene.anna)[0]["text"]
    assert "Newt is on no square" in scene.anna.open(scene.url("sheet", newt)).text
    scene.gm.open(scene.url("table")).follow("Put on the map").command_form().send(square="A1")
    assert "on no square" not in scene.anna.open(scene.url("sheet", newt)).text


def test_nobody_is_off_a_map_that_has_been_erased(scene):
    scene.without_a_map()
    assert "on no square" not in scene.anna.open(scene.url("sheet", scene.zip)).text
