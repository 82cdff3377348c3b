"""A campaign's card on the home page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.engine.reader import Reader
from campaign.log import marks
from campaign.models import Membership, digest
from campaign.wording.language import current_language


class Card(NamedTuple):
    calls: bool  # it is the member's move
    addressed: int  # unread posts that are meant for them
    html: str


def draw(seat: Membership, unread: int, addressed: int) -> Card:
    reader = Reader(seat)
    own = [character for character in reader.game.characters if character.mine]
    context = {"unread": unread, "addressed": addressed, "own": reader.game.own_character or next(reversed(own), None)}
    html = render_to_string("home/card.html", context | {"reader": reader, "campaign": seat.campaign})
    return Card(reader.game.your_move is not None, addressed, html)


def cards_of(seats: Sequence[Membership]) -> list[Card]:
    """Those that call come first. A card is drawn again only when its seat's revision or one of its counts changes."""
    unread, addressed = marks.unread(seats), marks.count_addressed(seats)
    # The day is in the key because an absence ends with it.
    when = (current_language(), timezone.get_current_timezone_name(), timezone.now().date())
    cards = []
    for seat in seats:
        counts = unread[seat.id].posts.total(), addressed[seat.id]
        key = digest(repr((seat.campaign_id, seat.key, seat.revision, counts, when)))
        if (card := caches["cards"].get(key)) is None:
            caches["cards"].set(key, card := draw(seat, *counts), timeout=24 * 3600)
        cards.append(card)
    return sorted(cards, key=lambda card: not card.calls)
