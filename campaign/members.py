"""Who sits at the table: invites, roles, and leaving."""

import secrets
from datetime import timedelta
from typing import Annotated

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from campaign import access, journal, store
from campaign.models import Invite, Membership, User
from rules.commands import Role
from rules.refusals import Missing, Refusal
from rules.schema import Id, Model


class NewInvite(Model):
    role: Role = Role.PLAYER
    days: Annotated[int, Field(ge=1, le=365)] = Field(default=7, description="How long the link works.")
    seat: Id | None = Field(
        default=None, description="An empty seat. Whoever uses the link first gets its characters and whispers."
    )


class NewRole(Model):
    role: Role


def invite(gm: Membership, wanted: NewInvite) -> Invite:
    campaign = access.require_gm(gm).campaign
    role, seat = wanted.role, None
    if wanted.seat is not None:
        if (seat := campaign.seats.vacant().filter(key=wanted.seat).first()) is None:
            raise Missing("seat", field="seat")
        role = wanted.role if "role" in wanted.model_fields_set else Role(seat.role)
    return campaign.invites.create(role=role, seat=seat, expires=timezone.now() + timedelta(days=wanted.days))


def revoke(gm: Membership, code: str) -> None:
    deleted, _by_model = access.require_gm(gm).campaign.invites.filter(code=code).delete()
    if not deleted:
        raise Missing("invite")


def publish(gm: Membership, *, public: bool) -> None:
    """Each publishing makes a new link, so that one which was taken back stays dead."""
    campaign = access.require_gm(gm).campaign
    if public != bool(campaign.public_code):
        campaign.public_code = secrets.token_hex(12) if public else None
        with transaction.atomic():
            campaign.save(update_fields=["public_code"])
            journal.announce(gm, "published", public=public)


def live_invite(code: str) -> Invite:
    if (found := Invite.objects.live().select_related("campaign").filter(code=code).first()) is None:
        raise Missing("invite")
    return found


def promotes(offer: Invite, seat: Membership) -> bool:
    """An invite never lowers a role."""
    return not Role(seat.role).covers(Role(offer.role))


@transaction.atomic
def accept(user: User, code: str) -> Membership:
    access.lock(live_invite(code).campaign_id)
    offer = live_invite(code)
    if offer.seat:
        return take_seat(user, offer, offer.seat)
    seat, new = offer.campaign.seats.get_or_create(user=user, defaults={"name": user.username, "role": offer.role})
    if new:
        journal.announce(seat, "member_joins", member=seat.name, role=seat.role)
    elif promotes(offer, seat):
        give_role(seat, seat, Role(offer.role))
    return seat


def take_seat(user: User, offer: Invite, seat: Membership) -> Membership:
    """One who came back by the general link, and has no character yet, gives that seat up."""
    if present := offer.campaign.seats.filter(user=user).first():
        if present.is_gm or any(each.seat == present.key for each in store.load(offer.campaign).characters):
            raise Refusal("already_seated")
        present.user = None
        present.save(update_fields=["user"])
    seat.user, seat.name, seat.role, seat.wants_mail = user, user.username, offer.role, False
    seat.save()
    offer.campaign.invites.filter(seat=seat).delete()
    journal.announce(seat, "member_joins", member=seat.name, role=seat.role)
    return seat


@transaction.atomic
def change_role(user: User | AnonymousUser, campaign: str, key: str, role: Role) -> Membership:
    gm = access.require_gm(access.locked_seat_of(user, campaign))
    seat = taken_seat(gm, key)
    if seat.role != role:
        require_another_gm(seat)
        if Role(seat.role).covers(role):
            # Or the link that gave them the higher role would give it back.
            links_known_to(seat).filter(role__in=[higher for higher in Role if not role.covers(higher)]).delete()
        give_role(gm, seat, role)
    return seat


@transaction.atomic
def remove(user: User | AnonymousUser, campaign: str, key: str) -> None:
    """A member may leave, and the GM may remove anyone. The seat's characters stay, for the GM to run or pass on."""
    actor = access.locked_seat_of(user, campaign)
    seat = actor if key == actor.key else taken_seat(access.require_gm(actor), key)
    require_another_gm(seat)
    if seat != actor:
        # Or the link that let them in would let them back.
        links_known_to(seat).delete()
    seat.user = None
    seat.save(update_fields=["user"])
    journal.announce(actor, "member_leaves", member=seat.name)


def links_known_to(seat: Membership) -> QuerySet[Invite]:
    """A GM has seen them all. Those to an empty seat go to one person each."""
    return seat.campaign.invites.all() if seat.is_gm else seat.campaign.invites.filter(seat=None)


def taken_seat(actor: Membership, key: str) -> Membership:
    if (seat := actor.campaign.seats.taken().filter(key=key).first()) is None:
        raise Missing("member")
    return seat


def is_last_gm(seat: Membership) -> bool:
    return seat.is_gm and not seat.campaign.seats.taken().filter(role=Role.GM).exclude(id=seat.id).exists()


def require_another_gm(seat: Membership) -> None:
    if is_last_gm(seat):
        raise Refusal("last_gm")


def give_role(actor: Membership, seat: Membership, role: Role) -> None:
    seat.role = role
    seat.save(update_fields=["role"])
    journal.announce(actor, "member_role", member=seat.name, role=role)
