"""What concerns a member: the list on the site, and the lines of a message."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import Field

from campaign.engine.reader import Reader
from campaign.log import marks
from campaign.log.events import EventView
from campaign.models import Addressee, User
from campaign.schema.notifications import Topic
from campaign.text.markdown import excerpt
from campaign.wording.times import moment_with_zone
from rules.core.schema import Model

MOST_POSTS = 50  # of one campaign, in the list
EXCERPT = 300

LINES = {
    Topic.AWAITS: gettext_lazy("%(who)s awaits your answer"),
    Topic.WHISPER: gettext_lazy("%(who)s whispers to you"),
    Topic.REPLY: gettext_lazy("%(who)s replies to you"),
    Topic.MENTION: gettext_lazy("%(who)s mentions you"),
    Topic.POST: gettext_lazy("%(who)s writes"),
}


class Notice(Model):
    campaign: str
    campaign_name: str
    topic: Topic
    text: str
    excerpt: str = ""
    event: str | None = None
    time: datetime | None = None
    path: str = Field(description="Of its page.")

    def __str__(self) -> str:
        return (": " if self.event else ". ").join(filter(None, [self.text, self.excerpt]))


class Notices:
    """With `discreet`, they hold only what the public link would show, as they will pass through other hands."""

    def __init__(self, reader: Reader, *, discreet: bool) -> None:
        self.reader, self.seat, self.discreet = reader, reader.seat, discreet
        self.where = {"campaign": reader.campaign.id, "campaign_name": reader.campaign.name}

    def unread(self, places: Collection[int]) -> list[EventView]:
        """Those of these events that the seat may still read, and has not."""
        events = self.reader.events_at(places) if places else []
        return [event for event in events if not event.retracted and event.is_unread(self.fronts)]

    @cached_property
    def fronts(self) -> dict[str, int]:
        return self.reader.fronts()

    def of_posts(self, places: Collection[int], wanted: Collection[str] = tuple(Topic)) -> Iterator[Notice]:
        addressees = Addressee.objects.filter(seat=self.seat, event__in=places)
        topics = {each.event_id: self.topics_of(each) for each in addressees}
        for event in self.unread(places):
            own = [*topics.get(event.place, []), Topic.POST]
            if event.post and (topic := next((each for each in own if {each, Topic.POST} & {*wanted}), None)):
                yield self.of_post(event, topic)

    def topics_of(self, addressee: Addressee) -> list[Topic]:
        is_awaited = addressee.awaited and not self.seat.back_on
        reasons = map(Topic, [addressee.reason, *addressee.lesser_reasons])
        return [topic for topic in reasons if is_awaited or topic is not Topic.AWAITS]

    def of_post(self, event: EventView, topic: Topic) -> Notice:
        is_told = event.public or not self.discreet
        text = LINES[topic] % {"who": (event.post.name if is_told and event.post else "") or event.author}
        room = self.reader.game.room(event.room or "")
        if room and not (room.private and self.discreet):
            text = _("%(what)s, in “%(room)s”") % {"what": text, "room": room.name}
        words = excerpt(event.html or "", EXCERPT) if is_told else ""
        path = reverse("event", args=[self.reader.campaign.id, event.id])
        return Notice(**self.where, topic=topic, text=text, excerpt=words, event=event.id, time=event.time, path=path)

    def of_the_move(self, *, nudged: bool) -> Notice | None:
        reader = self.reader
        if not (move := reader.campaign.system.your_move(reader.state, reader.viewer)):
            return None
        # "Declare your move" would tell of a fight in a private room.
        rooms = reader.state.rooms
        has_secrets = any(map(rooms.is_private, rooms.read_by(reader.viewer) & reader.state.rounds().keys()))
        text = str(_("It is your move") if has_secrets and self.discreet else reader.wording.turns.prompts[move])
        if nudged:
            text = _("The GM reminds you: %(what)s") % {"what": text[:1].lower() + text[1:]}
        deadline = _("Deadline: %(time)s") % {"time": moment_with_zone(reader.deadline)} if reader.deadline else ""
        return Notice(**self.where, topic=Topic.MOVE, text=text, excerpt=deadline, path=self.seat.get_absolute_url())


def on_the_site(user: User) -> list[Notice]:
    """In each campaign that is in play: the unread posts that are meant for the user, and then their move."""
    notices: list[Notice] = []
    for seat in user.seats.filter(campaign__archived=False).select_related("campaign").order_by("-id"):
        own = Notices(Reader(seat), discreet=False)
        notices += own.of_posts([place for place, _reason in marks.addressed_to(seat.id, 0, most=MOST_POSTS)])
        is_nudged = seat.nudged is not None and (seat.last_seen is None or seat.last_seen < seat.nudged)
        notices += filter(None, [own.of_the_move(nudged=is_nudged)])
    return notices
