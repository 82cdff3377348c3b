"""A campaign and the people around it, each with a browser and an API token."""

import json
from contextlib import contextmanager
from copy import copy, deepcopy
from urllib.parse import urlencode

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test.client import Client, ClientHandler
from django.urls import reverse

from campaign.accounts import tokens
from campaign.campaigns import members
from campaign.campaigns.create import create_campaign
from campaign.engine.execute import execute
from campaign.engine.reader import Reader
from campaign.engine.schemas import command_reader, new_campaign_model
from campaign.models import Membership, Record, Submission, User
from rules.core.commands import Role
from tests.support.pages import Page

PASSWORD = "rusty-gully-41"
NOTHING = "aaaaaaaaaaaa"  # looks like an id, and names nothing
HTMX = {"HX-Request": "true"}
DIALOG = HTMX | {"HX-Target": "dialog"}

# Shared, as each new one lists all the static files.
HANDLER = ClientHandler(enforce_csrf_checks=True)


def new_client():
    client = Client()
    client.handler = HANDLER
    return client


class Person:
    """With no name, a visitor who is not logged in."""

    def __init__(self, name="", **account):
        self.name, self.user, self.token = name, None, None
        self.browser, self.bot = new_client(), new_client()
        if name:
            self.user = User.objects.create_user(name, password=PASSWORD, **account)
            self.token = tokens.issue_token(self.user, "bot")
            self.browser.force_login(self.user, "django.contrib.auth.backends.ModelBackend")

    def __repr__(self):
        return self.name or "a visitor"

    def __deepcopy__(self, memo):
        twin = copy(self)
        twin.user, twin.browser, twin.bot = copy(self.user), new_client(), new_client()
        twin.browser.cookies = deepcopy(self.browser.cookies)
        return twin

    def speaks(self, language):
        User.objects.filter(id=self.user.id).update(language=language)

    def api(self, method, url, body=None, headers=None):
        """Bytes go as they are, and anything else as JSON."""
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        token = {"Authorization": f"Token {self.token}"} if self.token else {}
        return self.bot.generic(method, url, data, "application/json", headers=token | (headers or {}))

    def get(self, url, headers=None):
        return self.browser.get(url, headers=headers)

    def post(self, url, data=None, headers=None, follow=False):
        """Adds a CSRF token, unless the data is a drawn form with its own."""
        data = data or {}
        if "csrfmiddlewaretoken" not in data:
            self.browser.cookies[settings.CSRF_COOKIE_NAME] = secret = self.csrf_secret()
            data = data | {"csrfmiddlewaretoken": secret}
        if isinstance(data.get("file"), bytes):
            return self.browser.post(url, data | {"file": SimpleUploadedFile("file", data["file"])}, headers=headers)
        body = urlencode(data, doseq=True, errors="surrogatepass")
        return self.browser.post(url, body, "application/x-www-form-urlencoded", headers=headers, follow=follow)

    def csrf_secret(self):
        cookie = self.browser.cookies.get(settings.CSRF_COOKIE_NAME)
        return cookie.value if cookie else "c" * 32

    def open(self, url, status=200):
        page = Page(self, self.browser.get(url, follow=True))
        assert page.status == status, f"{self} at {url}: {page.text}"
        return page


class Party:
    def __init__(self, system="svalker", **house_rules):
        self.system, self.gm = system, Person("greta")
        wanted = new_campaign_model(system)(name="The Gully", system=system, language="en", settings=house_rules)
        self.id = create_campaign(self.gm.user, wanted).id
        self.anna, self.boris = self.join("anna"), self.join("boris")
        self.spectator = self.join("sam", Role.SPECTATOR)
        self.stranger = Person("stan")

    def join(self, name, role=Role.PLAYER):
        person = Person(name)
        members.accept(person.user, self.invite(role).code)
        return person

    def invite(self, role=Role.PLAYER):
        return members.invite(self.seat(self.gm), members.NewInvite(role=role))

    def outsiders(self):
        """All the kinds of people who have an account, and no seat."""
        removed = self.join("rita", Role.GM)
        members.remove(self.gm.user, self.id, self.seat(removed).key)
        return [self.stranger, Person("root", is_superuser=True, is_staff=True), removed]

    def seat(self, person):
        return Membership.objects.select_related("campaign").get(campaign=self.id, user=person.user)

    def reader(self, person=None):
        return Reader(self.seat(person or self.gm))

    def url(self, name, /, *args, **query):
        """Of a route in this campaign: "log" is the page, and "api:log" the API's. A page has its `room` in view."""
        room = None if name.startswith("api:") else query.pop("room", None)
        return reverse(name, args=[f"{self.id}-in-{room}" if room else self.id, *args], query=query)

    def do(self, kind, /, by=None, **fields):
        """Plays a command straight through `execute`, as the GM by default. Returns its entry."""
        command = command_reader(self.system).validate_python({"type": kind, **fields})
        return execute((by or self.gm).user, self.id, command)

    def make(self, kind, /, **fields):
        return self.do(kind, **fields).reply["created"]

    def says(self, text, by=None, **fields):
        """Posts, and returns the event's id."""
        return self.do("post", by=by, text=text, **fields).events.get().key

    def example(self, kind):
        """From a scene's table of `commands`. It may play on first, to where the command makes sense."""
        return {"type": kind, **self.commands[kind].fields(self)}

    def sender(self, kind):
        """Somebody who may send the example."""
        return self.anna if kind in ("edit_post", "withdraw_post") else self.gm

    def send(self, person, body, key=None):
        """A command through the API."""
        return person.api("POST", self.url("api:commands"), body, key and {"Idempotency-Key": key})

    def press(self, person, body, headers=None, **fields):
        """A command through the route of the pages' buttons."""
        return person.post(self.url("press"), {"command": json.dumps(body), **fields}, headers)

    def form(self, name, /, by=None, **query):
        return (by or self.gm).open(self.url("fill_in", name, **query)).command_form()

    def read(self, name, /, *args, by=None, **query):
        response = (by or self.gm).api("GET", self.url(f"api:{name}", *args, **query))
        assert response.status_code == 200, response.content
        return response.json()

    def state(self, by=None):
        return self.read("state", by=by)

    def log(self, by=None, **filters):
        return self.read("log", by=by, **filters)["results"]

    def sheet(self, character, by=None):
        return next(sheet for sheet in self.state(by)["characters"] if character in (sheet["id"], sheet["name"]))

    def pack(self, character):
        return {item["name"]: item for item in self.sheet(character)["items"]}

    def all_dice_show(self, face):
        """Enters the real dice that are waited for, and those that they call for in turn."""
        while roll := next((roll for roll in self.reader().game.open_rolls if roll.faces is None), None):
            self.do("enter_dice", roll=roll.id, faces=[face] * roll.pool)

    def records(self):
        return {(row.kind, row.key): row.data for row in Record.objects.filter(campaign=self.id)}


MODELS = list(apps.get_app_config("campaign").get_models(include_auto_created=True))
BUILT = {}


def prebuilt(kind):
    """A `Party` or its like, in an empty database. It is played out once, and from then on its rows are copied in."""
    models = [*MODELS, Session]
    with connection.cursor() as cursor:
        if kind in BUILT:
            for insert, rows in BUILT[kind][1]:
                cursor.executemany(insert, rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        else:
            BUILT[kind] = (kind(), [dump(model) for model in models])
    return deepcopy(BUILT[kind][0])


def dump(model):
    """An INSERT and its rows, made ready once: that is most of the cost of `bulk_create`."""
    fields, quote = model._meta.concrete_fields, connection.ops.quote_name
    columns, places = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    rows = [
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in model.objects.order_by("pk")
    ]
    return f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})", rows


def stored():
    """Every row of every campaign, but for when people came, to show that something changed nothing."""
    models = [model for model in MODELS if model not in (User, Submission)]
    columns = {model: [field.attname for field in model._meta.fields if field.name != "last_seen"] for model in models}
    return {model.__name__: list(model.objects.order_by("pk").values_list(*columns[model])) for model in models}


@contextmanager
def rolled_back():
    """Lets one test try several things on the same game."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def undone_after(party, moves=1):
    """What is done inside must change the records, and undoing it must restore them."""
    before = party.records()
    yield
    assert party.records() != before
    for _ in range(moves):
        party.do("undo")
    assert party.records() == before


def has(found, **wanted):
    return {name: found[name] for name in wanted} == wanted


def command_models(system="svalker"):
    """By `type`, straight from the union that the API reads."""
    schema = command_reader(system).json_schema()
    names = {kind: ref.rpartition("/")[2] for kind, ref in schema["discriminator"]["mapping"].items()}
    return {kind: schema["$defs"][name] | {"$defs": schema["$defs"]} for kind, name in names.items()}


def problem(response, status, code=None):
    """Asserts that the reply is an error in the API's shape, and returns it."""
    assert response.status_code == status, response.content[:500]
    body = response.json()
    assert {"code", "message"} <= body.keys() <= {"code", "message", "fields"}
    assert body["code"]
    assert body["message"]
    assert code in (None, body["code"])
    return body
