"""The client address and username under which django-axes counts failed logins."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import User
from rules.core.schema import caseless

# How many forwarded addresses get their own failure count for one username. A proxy may pass on a forged
# X-Forwarded-For undetectably; without this limit, each made-up address would earn more guesses.
MOST_ADDRESSES = 10

Address = IPv4Address | IPv6Address


def parsed(text: str) -> Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def origin(peer: Address, forwarded_for: str) -> Address:
    """The last address in X-Forwarded-For that is not a trusted proxy. Earlier ones may be forged."""
    hops = forwarded_for.split(",")
    while hops and any(peer in network for network in settings.PROXIES) and (hop := parsed(hops.pop())):
        peer = hop
    return peer


def subscriber(address: Address) -> str:
    """The address to count under. For IPv6 that is the /64 network, as one customer gets all of it."""
    return str(ip_network((address, 64), strict=False).network_address if address.version == 6 else address)


def address_of(request: HttpRequest) -> str | None:
    if (peer := parsed(request.META.get("REMOTE_ADDR", ""))) is None:
        return None
    direct, claimed = subscriber(peer), subscriber(origin(peer, request.headers.get("X-Forwarded-For", "")))
    if claimed == direct:
        return direct
    lately = AccessAttempt.objects.filter(
        username=attempted_name(request, None), attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME
    )
    guessers = set(lately.values_list("ip_address", flat=True))
    return claimed if claimed in guessers or len(guessers) < MOST_ADDRESSES else direct


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Case-folded, so that changing the letter case does not earn more guesses."""
    return caseless((credentials or {}).get("username") or request.POST.get("username", ""))[:255]


def unlock(user: User) -> None:
    reset(username=user.folded_name)
