"""A campaign's members: invites, roles, and leaving."""

import secrets
from datetime import timedelta
from typing import Annotated

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import Field

from campaign.accounts import access
from campaign.db import store
from campaign.log import marks, waits
from campaign.log.append import announce
from campaign.models import Invite, Membership, User
from rules.core.commands import Role
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id, Model


class NewInvite(Model):
    role: Role = Role.PLAYER
    days: Annotated[int, Field(ge=1, le=365)] = Field(default=7, description="How long the link works.")
    seat: Id | None = Field(
        default=None, description="An empty seat. Whoever uses the link first gets its characters and whispers."
    )


class Acceptance(Model):
    give_up_seat: bool = Field(
        default=False, description="For a member with a link to an empty seat: leave my own, and its whispers, for it."
    )


class NewRole(Model):
    role: Role


def invite(gm: Membership, wanted: NewInvite) -> Invite:
    campaign = access.require_gm(gm).campaign
    access.require_in_play(campaign)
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
    """Turns the public link on or off. Each time it gets a new code, so that a revoked link stays revoked."""
    campaign = access.require_gm(gm).campaign
    if public != bool(campaign.public_code):
        campaign.public_code = secrets.token_hex(12) if public else None
        with transaction.atomic():
            campaign.save(update_fields=["public_code"])
            announce(gm, "published", public=public)


def find_invite(user: User | AnonymousUser, code: str) -> Invite:
    """Finds an invite that is still valid, or a used one whose seat `user` now holds."""
    found = Invite.objects.select_related("campaign", "seat").filter(code=code).first()
    if found and found.used:
        if not (found.seat and user.is_authenticated and found.seat.user_id == user.pk):
            raise Missing("used_invite")
    elif found is None or found.expires <= timezone.now():
        raise Missing("invite")
    return found


def changes_seat(offer: Invite, present: Membership) -> bool:
    """Whether the invite offers an existing member another seat or a higher role. It never lowers a role."""
    return offer.seat != present if offer.seat else not Role(present.role).covers(Role(offer.role))


def require_usable(offer: Invite, present: Membership | None) -> None:
    """A member can swap seats only if they are no GM and have no character, as after rejoining by a general link."""
    access.require_in_play(offer.campaign)
    if offer.seat and present and (present.is_gm or characters_of(present)):
        raise Refusal("already_seated")


def characters_of(seat: Membership) -> list[str]:
    return [each.name for each in store.load(seat.campaign).characters if each.seat == seat.key and each.in_sight]


@transaction.atomic
def accept(user: User, code: str, *, give_up_seat: bool = False) -> Membership:
    access.lock(find_invite(user, code).campaign_id)
    offer = find_invite(user, code)
    present = offer.campaign.seats.filter(user=user).first()
    if present and not changes_seat(offer, present):
        return present
    require_usable(offer, present)
    if offer.seat:
        if present and not give_up_seat:
            raise Refusal("already_seated", case="unconfirmed", field="give_up_seat", name=offer.seat.name)
        if present:
            vacate(present, present)
        return take_seat(user, offer, offer.seat)
    if present:
        give_role(present, present, Role(offer.role))
        return present
    seat = offer.campaign.seats.create(user=user, name=user.username, role=offer.role)
    announce(seat, "member_joins", member=seat.name, role=seat.role)
    marks.start_afresh(seat)
    return seat


def take_seat(user: User, offer: Invite, seat: Membership) -> Membership:
    former = {} if seat.name == user.username else {"seat_of": seat.name}
    seat.user, seat.name, seat.role, seat.wants_mail = user, user.username, offer.role, False
    seat.last_seen, seat.away_until, seat.muted = None, None, False
    seat.save(update_fields=["user", "name", "role", "wants_mail", "last_seen", "away_until", "muted"])
    offer.campaign.invites.filter(seat=seat).update(used=True)
    announce(seat, "member_joins", member=seat.name, role=seat.role, **former)
    marks.start_afresh(seat)
    return seat


@transaction.atomic
def change_role(user: User | AnonymousUser, campaign: str, key: str, role: Role) -> Membership:
    gm = access.require_gm(access.locked_seat_of(user, campaign))
    seat = taken_seat(gm, key)
    if seat.role != role:
        require_another_gm(seat)
        if Role(seat.role).covers(role):
            # Delete the invites that would let them regain the higher role.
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
        # Delete the invites that would let the removed member rejoin.
        links_known_to(seat).delete()
    vacate(actor, seat)


def vacate(actor: Membership, seat: Membership) -> None:
    seat.user = None
    seat.save(update_fields=["user"])
    waits.end(seat.campaign, Q(seat=seat))
    announce(actor, "member_leaves", member=seat.name)


def links_known_to(seat: Membership) -> QuerySet[Invite]:
    """The invites that this member may know: all unused ones for a GM, otherwise those not tied to a seat."""
    return seat.campaign.invites.filter(used=False) if seat.is_gm else seat.campaign.invites.filter(seat=None)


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
    waits.end_impossible(seat.campaign)
    announce(actor, "member_role", member=seat.name, role=role)
