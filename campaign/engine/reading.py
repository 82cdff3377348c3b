"""A member's reading of the story: moving their mark, what they have missed, and who else has read a post."""

from itertools import islice
from typing import NamedTuple

from django.db import transaction

from campaign.accounts import access
from campaign.engine.reader import Reader
from campaign.log import marks, visibility
from campaign.log.events import EventView, without_provisional
from campaign.schema.posts import Reason
from rules.core.refusals import Missing
from rules.core.rooms import NO_ROOM
from rules.core.views import CharacterView

MOST_EVENTS, MOST_POSTS = 8, 12


@transaction.atomic
def mark(reader: Reader, room: str, key: str, *, unread: bool = False) -> None:
    """Marks a room as read up to and with an event of it, or as unread from that event on."""
    access.lock(reader.campaign.id)  # it raises several seats' revisions, as a command does
    rooms, event = reader.shown_in(room), reader.event(key)
    if (event.room or NO_ROOM) not in rooms:
        raise Missing("event", field="event")
    if unread:
        marks.rewind(reader.seat, rooms, event.place)
    else:
        marks.advance(reader.seat, rooms, event.place)


class CharacterNews(NamedTuple):
    """What has befallen a character while its player was not reading, oldest first."""

    character: CharacterView
    events: list[EventView]


class Missed(NamedTuple):
    characters: list[CharacterNews]
    posts: list[tuple[Reason, EventView]]  # meant for the member, oldest first


def missed(reader: Reader, fronts: dict[str, int], at_hand: list[EventView] | None) -> Missed | None:
    """What concerns a member among all that they have not read, in any room.

    `fronts` are those of `Reader.fronts`. `at_hand` has every unread event, oldest first, if the page has them already.
    """
    if not fronts:
        return None

    def is_news(event: EventView) -> bool:
        return event.is_unread(fronts) and not (event.mine or event.undone or event.post or event.line.minor)

    characters, since = [], min(fronts.values())
    for character in (each for each in reader.game.characters if each.mine):
        if at_hand is None:
            latest = reader.latest_about(character.id, 3 * MOST_EVENTS, since)
        else:
            latest = [event for event in reversed(at_hand) if event.concerns([character.id])]
        if news := list(islice(filter(is_news, without_provisional(latest)), MOST_EVENTS)):
            characters.append(CharacterNews(character, news[::-1]))
    reasons = dict(marks.addressed_to(reader.seat.id, since, most=MOST_POSTS)) if reader.all_unread else {}
    posts = [(Reason(reasons[post.place]), post) for post in reader.events_at(reasons)] if reasons else []
    return Missed(characters, posts) if characters or posts else None


def receipts(gm: Reader, post: EventView) -> dict[str, bool]:
    """Whether each member who may read a post has, by name. Its author and the GM who asks are left out."""
    seats = gm.campaign.seats.taken().filter(visibility.seats_that_see_event(post.place))
    seats = seats.filter(read_up_to__lt=post.place)  # or they joined after it
    return marks.have_read(seats.exclude(name__in=[gm.seat.name, post.author]), post.room or NO_ROOM, post.place)
