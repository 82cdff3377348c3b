"""Making a new campaign of an exported one: all of it, or nothing."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import DataError, IntegrityError, transaction
from django.utils import timezone
from pydantic import ValidationError

from campaign import archive, formats, journal, limits, store
from campaign.models import FORMAT, Campaign, Entry, Event, Membership, User, caseless, spaced
from campaign.transfer.document import KIND, ExportedEntry, Head
from campaign.transfer.facts import require_showable
from campaign.transfer.upgrading import upgrade, upgrade_record
from campaign.wording import wording_of
from rules.commands import Role
from rules.refusals import Invalid, Refusal
from rules.registry import SYSTEMS
from rules.schema import Json
from rules.state import ONLOOKER, Context, Seat

# Each is a transaction of its own, so that other campaigns' commands get in between.
EVENTS_AT_ONCE = 300
MISFITS = (LookupError, TypeError, ValueError, AttributeError, AssertionError, ArithmeticError, StopIteration)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Says where in the file a fault is. The rules and the wording are the judges, and may fail in any way."""
    try:
        yield
    except ValidationError as error:
        path = ".".join(map(str, [place, *error.errors()[0]["loc"]])).strip(".")
        raise Invalid("damaged_file", place=path[:200]) from error
    except (*MISFITS, IntegrityError, DataError) as error:
        raise Invalid("damaged_file", place=place) from error


def open_document(raw: bytes) -> Json:
    try:
        document = limits.read_json(raw)
    except ValueError as error:
        ours = KIND.encode() in raw[:4096].replace(b"\0", b"") or raw.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n")[:1] == b"{"
        ends_early = "EOF" in str(error) or (isinstance(error, UnicodeDecodeError) and error.end >= len(raw) - 4)
        if not raw.strip() or (ours and ends_early):
            raise Invalid("cut_off_file") from error
        raise (Invalid("damaged_file", case="json", error=str(error)) if ours else Invalid("foreign_file")) from error
    limits.require_shallow(document)
    if not isinstance(document, dict) or document.get("format") != KIND:
        raise Invalid("foreign_file")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Invalid("damaged_file", place="version")
    if version > FORMAT:
        raise Invalid("newer_file", version=version, known=FORMAT)
    limits.require_storable(document)
    return document


class Loose(dict[str, dict[str, Json]]):
    """Records that are not yet saved, as a source for the rules."""

    def one(self, kind: str, key: str) -> Json | None:
        return self.every(kind).get(key)

    def every(self, kind: str) -> Mapping[str, Json]:
        return self.get(kind, {})

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        pass


def game_of(head: Head) -> tuple[Json, list[store.Image]]:
    """The house rules and the records, once they have been shown to make a game that can be looked at."""
    if (system := SYSTEMS.get(head.campaign.system)) is None:
        raise Invalid("newer_file", case="game", game=head.campaign.system)
    with reading("campaign.settings"):
        house_rules = system.house_rules.model_validate(head.campaign.settings).dump()
    loose = Loose()
    state = system.state(Context(loose, house_rules, list, str))
    images: list[store.Image] = []
    for number, record in enumerate(head.records):
        with reading(f"records.{number}"):
            upgraded = upgrade_record(record.kind, record.data, head.version)
            data = state.model_of(record.kind).model_validate(upgraded).dump()
            if data["id"] in loose.setdefault(record.kind, {}) or not store.KEY.fullmatch(data["id"]):
                raise ValueError("not a key of its own")
            loose[record.kind][data["id"]] = data
            images.append((record.kind, data["id"], data))
    with reading("records"):
        state.require_sound()
        system.whole_view(state, ONLOOKER)
        for character in system.whole_view(state, gm := Seat("", "", Role.GM)).characters[:20]:
            system.offers(state, gm, character.id)
    return house_rules, images


def batches(log: list[Any], version: int, party: set[str]) -> Iterator[list[tuple[int, ExportedEntry]]]:
    batch, size = [], 0
    for number, raw in enumerate(log):
        with reading(f"log.{number}"):
            batch.append((number, entry := ExportedEntry.model_validate(raw)))
            upgrade(entry, version, party)
        if (size := size + 1 + len(entry.events)) >= EVENTS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


def save_log(campaign: Campaign, seats: dict[str, Membership], batch: list[tuple[int, ExportedEntry]]) -> None:
    wording, entries, drafts = wording_of(campaign), [], []
    for number, given in batch:
        with reading(f"log.{number}"):
            details = given.model_dump(include={"author", "command", "turn", "undone"}) | {"created": given.time}
            entries.append(entry := Entry(campaign=campaign, key=given.id, seat=seats[given.seat], **details))
            for event in given.events:
                require_showable(event, campaign.system.faces)
                fields = {name: value for name, value in event if name not in ("id", "text", "edited", "editor", "to")}
                row = Event(campaign=campaign, entry=entry, key=event.id, **fields)
                row.recipients = spaced(seats[key].key for key in event.to)
                drafts.append(journal.draft(wording, row, event.text, event.edited, event.editor or ""))
    with reading("log"), transaction.atomic():
        Entry.objects.bulk_create(entries)
        journal.write(drafts)
        Campaign.objects.filter(id=campaign.id).update(unfinished=timezone.now())


def take_in(user: User, raw: bytes) -> Campaign:
    """Nobody has a seat in it until its last transaction, so a half-made campaign is never seen."""
    document = open_document(raw)
    if not isinstance(log := document.pop("log", None), list):
        raise Invalid("damaged_file", place="log")
    with reading(""):
        head = Head.model_validate(document)
    house_rules, images = game_of(head)

    archive.sweep()
    details = head.campaign.model_dump(include={"name", "language", "notes", "created"})
    campaign = Campaign.objects.create(
        system_key=head.campaign.system, house_rules=house_rules, unfinished=timezone.now(), **details
    )
    try:
        with reading("seats"), transaction.atomic():
            rows = (Membership(campaign=campaign, key=s.id, **s.model_dump(exclude={"id"})) for s in head.seats)
            seats = {seat.key: seat for seat in Membership.objects.bulk_create(rows)}
        for start in range(0, len(images), EVENTS_AT_ONCE):
            store.save(campaign, images[start : start + EVENTS_AT_ONCE])
        party = formats.party_of((record.kind, record.data) for record in head.records)
        for batch in batches(log, head.version, party):
            save_log(campaign, seats, batch)
        finish(campaign, user, seats.values())
    except Refusal:
        archive.purge(campaign)
        raise
    return campaign


@transaction.atomic
def finish(campaign: Campaign, user: User, seats: Iterable[Membership]) -> None:
    """A GM who brings back their own campaign sits where they sat. Anybody else gets a new seat."""
    own = [seat for seat in seats if seat.is_gm and caseless(seat.name) == user.folded_name]
    seat = own[-1] if own else Membership(campaign=campaign, role=Role.GM)
    seat.user, seat.name = user, user.username
    seat.save()
    campaign.unfinished = None
    campaign.save(update_fields=["unfinished"])
