"""Making a new campaign of an exported one: all of it, or nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import IO

from django.db import Error as DatabaseFault
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.articles import saving
from campaign.campaigns import lifecycle
from campaign.db import space, store
from campaign.db.pacing import WriteThrottle, batches
from campaign.games.registry import GAMES
from campaign.http import input_limits
from campaign.log import causes, marks, visibility
from campaign.log.append import NewEvent, new_event, save_events
from campaign.models import (
    Addressee,
    Article,
    ArticleVersion,
    Audience,
    Campaign,
    Entry,
    Event,
    Membership,
    Post,
    Record,
    User,
)
from campaign.transfer import formats, soundness, world
from campaign.transfer.document import (
    DETAILS,
    ExportedArticle,
    ExportedEntry,
    ExportedEvent,
    ExportedRecord,
    ExportedUpload,
    ExportedVersion,
    Head,
)
from campaign.transfer.opening import Document, reading
from campaign.transfer.payloads import require_payloads
from campaign.transfer.upgrading import rooms_to_add, upgrade_campaign, upgrade_entry, upgrade_head, upgrade_record
from rules.core.commands import Role
from rules.core.events import Audience as Kind
from rules.core.memory import Memory
from rules.core.refusals import Invalid
from rules.core.rooms import NO_ROOM, Room
from rules.core.schema import caseless

SAME_IN_A_ROW = {"turn", "code", "character", "other", "in_passing", "retracted", "params", "gm_params"}
# Records are validated in slices of this many bytes. All but huge games fit in one.
SLICE = 3 * input_limits.MEGABYTE
# A running import reports its progress far more often than this.
SILENT_FOR = timedelta(minutes=2)


def under_way(user: User) -> QuerySet[Campaign]:
    return user.imports.filter(unfinished__gt=timezone.now() - SILENT_FOR).order_by("name", "id")


def import_campaign(user: User, file: IO[bytes], report: Callable[[int], object] = lambda _percent: None) -> Campaign:
    """`file` must be seekable. Nobody has a seat until the last transaction, so a half-made campaign is never seen."""
    document = Document(file)
    lifecycle.sweep()
    campaign = begin(user, document.head)
    try:
        with space.reserved():
            Import(campaign, document, report).run(user)
    except BaseException:
        # If the cleanup fails too, report the original error. A later `sweep` deletes what is left.
        with suppress(DatabaseFault):
            lifecycle.purge(campaign)
        raise
    return campaign


def begin(user: User, head: Head) -> Campaign:
    if (game := GAMES.get(head.campaign.system)) is None:
        raise Invalid("newer_file", case="game", game=head.campaign.system)
    with reading("campaign.settings"):
        house_rules = game.system.house_rules.model_validate(head.campaign.settings).dump()
    upgrade_head(head)
    details = head.campaign.model_dump(include=set(DETAILS))
    return Campaign.objects.create(
        system_key=head.campaign.system, house_rules=house_rules, unfinished=timezone.now(), importer=user, **details
    )


def post_of(event: ExportedEvent) -> Post | None:
    if event.text is None:
        return None
    details = {"classic": event.classic, "reply_to": event.reply_to or "", "editor": event.editor or ""}
    return Post(text=event.text, edited=event.edited, **details)


@dataclass
class Span:
    """A range of consecutively saved records, by their ids."""

    first: int = 0
    last: int = 0
    count: int = 0
    size: int = 0

    def add(self, records: list[Record], size: int) -> None:
        self.first, self.last = self.first or records[0].id, records[-1].id
        self.count += len(records)
        self.size += size


class Import:
    """Rows are made and worded outside any transaction, and written a batch at a time."""

    def __init__(self, campaign: Campaign, document: Document, report: Callable[[int], object]) -> None:
        self.campaign, self.document, self.report = campaign, document, report
        self.version = document.head.version
        self.pace = WriteThrottle()
        self.seats: dict[str, Membership] = {}
        self.party: set[str] = set()
        self.private_rooms: dict[str, bool] = {NO_ROOM: False}  # whether each room is
        self.audiences = visibility.Audiences(campaign)
        # For progress, each record counts twice: when it is saved, and when it is validated.
        self.steps, self.done = document.lengths["records"] + sum(document.lengths.values()), 0

    def run(self, user: User) -> None:
        self.audiences.create_ready_made()
        self.save_seats()
        self.validate_records(self.save_records())
        self.save_uploads()
        self.save_articles()
        self.save_log()
        upgrade_campaign(self.campaign, self.version)
        self.finish(user)

    @contextmanager
    def writing(self, place: str, steps: int) -> Iterator[None]:
        space.require_room()
        self.done += steps
        percent = 100 * min(self.done, self.steps) // (self.steps + 1)
        with reading(place), self.pace.transaction():
            yield
            Campaign.objects.filter(id=self.campaign.id).update(unfinished=timezone.now(), imported=percent)
        self.report(percent)

    def save_seats(self) -> None:
        for seat in self.document.head.seats:
            if seat.id in self.seats:
                raise Invalid("damaged_file", place="seats")
            self.seats[seat.id] = Membership(campaign=self.campaign, key=seat.id, **seat.model_dump(exclude={"id"}))
        for seats, _size in batches((seat, 0) for seat in self.seats.values()):
            with self.writing("seats", steps=0):
                Membership.objects.bulk_create(seats)

    def records(self) -> Iterator[tuple[Record, int]]:
        state = soundness.state_of(self.campaign, Memory())
        for place, value, size in self.document.parts("records"):
            with reading(place):
                given = ExportedRecord.model_validate(value)
                upgraded = upgrade_record(given.kind, given.data, self.version)
                data = state.model_of(given.kind).model_validate(upgraded).dump()
                if not store.KEY.fullmatch(data["id"]):
                    raise ValueError("no key")
                self.party |= formats.party_of([(given.kind, data)])
                if given.kind == "room":
                    self.private_rooms[data["id"]] = data["private"]
            yield Record(campaign=self.campaign, kind=given.kind, key=data["id"], data=data), size
        for room in rooms_to_add(self.version):
            if room["id"] not in self.private_rooms:
                self.private_rooms[room["id"]] = False
                yield Record(campaign=self.campaign, kind="room", key=room["id"], data=Room(**room).dump()), 0

    def save_records(self) -> list[Span]:
        spans = [Span()]
        for records, size in batches(self.records()):
            try:
                with self.writing("records", len(records)):
                    Record.objects.bulk_create(records)
            except Invalid as refusal:
                raise Invalid("damaged_file", place=self.place_of_duplicate(records)) from refusal
            if spans[-1].count and spans[-1].size + size > SLICE:
                spans.append(Span())
            spans[-1].add(records, size)
        return spans

    def place_of_duplicate(self, batch: list[Record]) -> str:
        """The path in the file of the first record that repeats an earlier one's kind and key."""
        saved = self.campaign.records
        seen = set(saved.filter(key__in=[record.key for record in batch]).values_list("kind", "key"))
        for number, record in enumerate(batch, saved.count()):
            if (record.kind, record.key) in seen:
                return f"records.{number}"
            seen.add((record.kind, record.key))
        return "records"

    def validate_records(self, spans: list[Span]) -> None:
        with reading("records"):
            soundness.state_of(self.campaign, soundness.keys_of(self.campaign)).require_within_limits()
        for span in spans:
            with reading("records"):
                soundness.require_viewable(
                    self.campaign, soundness.slice_of(self.campaign, span.first, span.last), rehearse=len(spans) == 1
                )
            with self.writing("records", span.count):
                pass  # only reports progress

    def save_uploads(self) -> None:
        for place, value, _size in self.document.parts("uploads"):
            with reading(place):
                given = ExportedUpload.model_validate(value)
                upload = world.upload_from(given, self.seats[given.uploader])
            with self.writing(place, 1):
                upload.save()

    def save_articles(self) -> None:
        texts, ids = set(world.TEXT_FIELDS), {}
        for place, value, _size in self.document.parts("articles"):
            with reading(place):
                given = ExportedArticle.model_validate(value)
                whose = {"owner": self.seats[given.owner] if given.owner else None, "audience": self.audience_of(given)}
                article = Article(campaign=self.campaign, key=given.id, **whose, **given.model_dump(include=texts))
                article.old_titles = given.old_titles
                saving.render(article)
            with self.writing(place, 1):
                saving.save(article)
            ids[article.key] = article.id

        def versions() -> Iterator[tuple[ArticleVersion, int]]:
            for place, value, size in self.document.parts("versions"):
                with reading(place):
                    old = ExportedVersion.model_validate(value)
                    version = ArticleVersion(article_id=ids[old.article], **old.model_dump(include=texts))
                yield version, size

        for rows, _size in batches(versions()):
            with self.writing("versions", len(rows)):
                ArticleVersion.objects.bulk_create(rows)

    def log(self) -> Iterator[tuple[Entry | NewEvent | Addressee, int]]:
        """Each entry, and then its events."""
        campaign, wording = self.campaign, self.campaign.wording
        for place, value, size in self.document.parts("log"):
            with reading(place):
                upgrade_entry(given := ExportedEntry.model_validate(value), self.version, self.party)
                details = given.model_dump(include={"author", "command", "turn", "undone"}) | {"created": given.time}
                entry = Entry(campaign=campaign, key=given.id, seat=self.seats[given.seat], **details)
            yield entry, 0
            for event in given.events:
                with reading(place):
                    require_payloads(event, campaign.system)
                    fields = {name: part for name, part in event if name in SAME_IN_A_ROW}
                    audience = self.audience_of(event)
                    row = Event(campaign=campaign, entry=entry, key=event.id, audience=audience, **fields)
                    new = new_event(wording, row, post_of(event))
                    meant_for = [
                        Addressee(event=row, seat=self.seats[each.seat], reason=each.reason, awaited=each.awaited)
                        for each in event.addressees
                    ]
                yield new, size // len(given.events)
                yield from ((addressee, 0) for addressee in meant_for)

    def audience_of(self, event: ExportedEvent | ExportedArticle) -> Audience:
        room = event.room or NO_ROOM
        if event.audience is (Kind.EVERYONE if self.private_rooms[room] else Kind.ROOM):
            raise ValueError("an event does not fit its room")
        return self.audiences.of(event.audience, room, [self.seats[key].key for key in event.to])

    def save_log(self) -> None:
        for rows, _size in batches(self.log()):
            entries = [row for row in rows if isinstance(row, Entry)]
            with self.writing("log", len(entries)):
                Entry.objects.bulk_create(entries)
                save_events([row for row in rows if isinstance(row, NewEvent)])
                Addressee.objects.bulk_create(row for row in rows if isinstance(row, Addressee))

    @transaction.atomic
    def finish(self, user: User) -> None:
        """Seats the importer as GM: in their old seat if the file has a GM of their name, or else in a new one."""
        own = [seat for seat in self.seats.values() if seat.is_gm and caseless(seat.name) == user.folded_name]
        seat = own[-1] if own else Membership(campaign=self.campaign, role=Role.GM)
        seat.user, seat.name = user, user.username
        seat.save()
        marks.start_afresh(seat)
        self.campaign.unfinished, self.campaign.importer, self.campaign.imported = None, None, 0
        self.campaign.save(update_fields=["unfinished", "importer", "imported"])
        causes.note_deadline(self.campaign)
