"""Whose wrong passwords are counted together. A proxy's word on the client's address is taken, within bounds."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import User, caseless

# That may be guessing one name's password, each on a count of its own. A proxy that sets no X-Forwarded-For passes on
# the client's, and nothing shows that it has; without this bound, each made-up address would earn more guesses.
MOST_ADDRESSES = 10

Address = IPv4Address | IPv6Address


def parsed(text: str) -> Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def origin(peer: Address, forwarded_for: str) -> Address:
    """Each proxy adds to the end of the header, so what comes before the last stranger may be made up."""
    hops = forwarded_for.split(",")
    while hops and any(peer in network for network in settings.PROXIES) and (hop := parsed(hops.pop())):
        peer = hop
    return peer


def subscriber(address: Address) -> str:
    """With IPv6, each has a whole /64."""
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
    """Folded, so that another letter case does not earn more guesses."""
    return caseless((credentials or {}).get("username") or request.POST.get("username", ""))[:255]


def unlock(user: User) -> None:
    reset(username=user.folded_name)
