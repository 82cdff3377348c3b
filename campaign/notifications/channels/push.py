"""Web Push: a message for one browser, encrypted for it (RFC 8291) and signed by this site (RFC 8292)."""

import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.db import transaction
from py_vapid import Vapid
from pydantic import ConfigDict, StringConstraints

from campaign.models import Channel, Message, SiteValue, Subscription, User
from campaign.notifications import services
from campaign.notifications.failures import RejectedError, UnreachableError
from campaign.notifications.news import news_of
from campaign.text.markdown import cut
from rules.core.refusals import Invalid, Refusal
from rules.core.schema import Model

HOSTS = (
    *("fcm.googleapis.com", "android.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com"),
    *("*.push.apple.com", "*.notify.windows.com"),
)
MOST_DEVICES = 20
KEPT_FOR = 3 * 24 * 3600  # seconds, by the service, for a device that is offline
SIGNED_FOR = 12 * 3600
LONGEST_BODY = 400  # characters, of up to 4 bytes; Firefox on a phone may take only 2,744 bytes in all

Base64 = Annotated[str, StringConstraints(pattern=r"^[-\w]{20,90}={0,2}$")]


class Keys(Model):
    p256dh: Base64
    auth: Base64


class Device(Model):
    """A browser's `PushSubscription`."""

    model_config = ConfigDict(extra="ignore")

    endpoint: Annotated[str, StringConstraints(max_length=2000)]
    keys: Keys


def signer() -> Vapid:
    """A subscription is tied to the key, so it is in the database, where every server finds the same one."""
    (spare := Vapid()).generate_keys()
    key, _is_new = SiteValue.objects.get_or_create(name="push key", defaults={"value": spare.private_pem().decode()})
    return Vapid.from_pem(key.value.encode())


def public_key() -> str:
    point = signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def encrypted(data: bytes, keys: Keys) -> bytes:
    """Raises `ValueError` for keys that are none."""
    theirs, secret = (urlsafe_b64decode(key + "==") for key in (keys.p256dh, keys.auth))
    return bytes(
        http_ece.encrypt(data, private_key=ec.generate_private_key(ec.SECP256R1()), dh=theirs, auth_secret=secret)
    )


@transaction.atomic
def subscribe(user: User, device: Device, name: str) -> None:
    """A browser has one subscription, so it passes to whoever last asked in it."""
    if not services.is_allowed(device.endpoint, HOSTS):
        raise Invalid("unknown_service", case="push")
    try:
        encrypted(b"", device.keys)
    except ValueError as error:
        raise Invalid("unknown_service", case="keys") from error
    Subscription.objects.filter(channel=Channel.PUSH, address=device.endpoint).exclude(user=user).delete()
    details = {"keys": device.keys.dump(), "name": name}
    user.subscriptions.update_or_create(channel=Channel.PUSH, address=device.endpoint, defaults=details)
    if user.subscriptions.filter(channel=Channel.PUSH).count() > MOST_DEVICES:
        raise Refusal("too_many", case="listed", most=MOST_DEVICES)
    user.failed_channels.filter(channel=Channel.PUSH).delete()


def send(message: Message) -> None:
    if not ((device := message.subscription) and (news := news_of(message))):
        return
    if not services.is_allowed(device.address, HOSTS):
        raise UnreachableError("Its service is no longer allowed")
    shown = {"title": news.title, "body": cut("\n".join(news.lines), LONGEST_BODY), "link": news.link, "tag": news.tag}
    body = encrypted(json.dumps(shown, ensure_ascii=False).encode(), Keys(**device.keys))

    service, site = urlsplit(device.address), settings.PUBLIC_ADDRESS
    contact = f"https://{site.hostname}" if site and "." in (site.hostname or "") else "mailto:turnkeeper@localhost"
    claims = {"aud": f"{service.scheme}://{service.netloc}", "sub": contact, "exp": int(time.time()) + SIGNED_FOR}
    headers = signer().sign(claims) | {"Content-Encoding": "aes128gcm", "TTL": str(KEPT_FOR), "Topic": news.tag}

    reply = services.call("POST", device.address, data=body, headers=headers)
    if reply.status in (404, 410):
        raise UnreachableError(f"{device.name}: {reply}")
    if not reply.is_good:
        raise RejectedError(f"{device.name}: {reply}")
