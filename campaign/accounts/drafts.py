"""What members have typed and not sent, kept here so that it follows them from one device to another."""

from typing import Annotated

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from pydantic import Field, StringConstraints

from campaign.accounts import access
from campaign.http.input_limits import LARGEST_NUMBER
from campaign.models import Draft, Membership
from rules.core.refusals import Refusal
from rules.core.schema import NO_NUL, Id, Line, Model

MOST_DRAFTS = 100  # per member, per campaign

Key = Annotated[str, StringConstraints(pattern=r"^[-\w]{1,40}$")]
Address = Annotated[str, StringConstraints(max_length=4000, pattern=r"^/\w[!-~]*$")]
Typed = Annotated[str, StringConstraints(pattern=NO_NUL)]


class DraftContent(Model):
    form: Address = Field(description="Where its form is sent, such as `/campaigns/ID/do/post/?to=anna`.")
    fields: dict[Id, list[Typed]] = Field(description="The values of the fields that its author has touched.")
    text: Typed = Field(default="", description="The same in words, for when the form can no longer take them.")
    title: Line = ""
    page: Address | None = Field(default=None, description="The page that it was typed on, unless in a dialog.")
    seen: dict[Id, Id] = Field(default={}, description="Marks of what the form showed. If they differ, it waits aside.")


class DraftVersion(Model):
    sequence: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] = Field(
        description="Raise it with each edit. A version older than the stored one is ignored."
    )
    content: DraftContent | None = Field(description="Null closes the draft, unless a later version is stored.")


class SavedDraft(DraftVersion):
    id: Key


class DraftList(Model):
    results: list[SavedDraft]


def of(seat: Membership) -> DraftList:
    """The user's open drafts, newest first. Drafts belong to the user, as a seat may pass to somebody else."""
    rows = seat.campaign.drafts.filter(user=seat.user_id, content__isnull=False).order_by("-updated")
    return DraftList(results=[SavedDraft(id=row.key, sequence=row.sequence, content=row.content) for row in rows])


def save(seat: Membership, draft: SavedDraft) -> None:
    own = seat.campaign.drafts.filter(user=seat.user_id)
    # If two saves have the same sequence, the one that closes the draft (no content) wins.
    older = Q(sequence__lt=draft.sequence) if draft.content else Q(sequence__lte=draft.sequence)
    version = {"sequence": draft.sequence, "content": draft.content and draft.content.dump(), "updated": timezone.now()}
    if own.filter(older, key=draft.id, content__isnull=False).update(**version):
        return
    # Only a new or reopened draft takes the campaign's lock, so that the count below cannot race.
    with transaction.atomic():
        access.lock(seat.campaign_id)
        if own.filter(~older | Q(sequence=draft.sequence, content__isnull=True), key=draft.id).exists():
            return
        if draft.content and own.filter(content__isnull=False).exclude(key=draft.id).count() >= MOST_DRAFTS:
            raise Refusal("too_many", case="listed", most=MOST_DRAFTS)
        Draft.objects.update_or_create(campaign=seat.campaign, user=seat.user, key=draft.id, defaults=version)
