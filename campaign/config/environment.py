"""Parses and validates the environment variables that the settings use."""

import os
import re
import secrets
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

STARTTLS_PORTS = (25, 587, 2525)


class BadEnvironment(SystemExit):
    """Not `ImproperlyConfigured`, which Django's command line swallows and reports as an unknown command."""

    def __init__(self, message: str) -> None:
        super().__init__(f"turnkeeper: {message}")


def data_folder(path: str) -> Path:
    folder = Path(path).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadEnvironment(f"cannot use {folder} as the data folder: {error.strerror}") from error
    return folder


def generated_key(folder: Path) -> str:
    file = folder / "secret_key"
    try:
        if not file.exists():
            # Written to a temporary file and then hard-linked, so that two processes starting at once get one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, file)
        return file.read_text().strip()
    except OSError as error:
        raise BadEnvironment(f"cannot keep the secret key in {file}: {error.strerror}") from error


def public_address(text: str) -> SplitResult | None:
    if not text.strip():
        return None
    try:
        address = urlsplit(text.strip().rstrip("/").lower())
        host, port = address.hostname or "", address.port
        # Browsers send a Cyrillic domain in Punycode, and leave out the scheme's own port.
        host = f"[{host}]" if ":" in host else host.encode("idna").decode()
    except ValueError:
        host = ""
    # Django refuses every request to a name that it cannot split, such as one with an underscore.
    known = split_domain_port(host)[0]
    if not known or address.scheme not in ("http", "https") or address.path or address.query or address.fragment:
        raise BadEnvironment(
            f"TURNKEEPER_URL is {text!r}; it must look like https://games.example.org or http://192.168.1.20:8000"
        )
    usual_port = port in (None, 443 if address.scheme == "https" else 80)
    return address._replace(netloc=host if usual_port else f"{host}:{port}")


def rate_limit(text: str) -> int | None:
    text = text.strip().lower() or "300"
    if text == "off":
        return None
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 1_000_000):
        raise BadEnvironment(f"TURNKEEPER_RATE_LIMIT is {text!r}; it must be a number of requests a minute, or off")
    return int(text)


def picture_megabytes(text: str) -> int:
    text = text.lower().strip().removesuffix("mb").strip() or "50"
    if not (text.isascii() and text.isdigit() and int(text) <= 100_000):
        raise BadEnvironment(f"TURNKEEPER_PICTURES_MB is {text!r}; it must be a number of megabytes, such as 200")
    return int(text)


def bot_token(text: str) -> str:
    if (token := text.strip()) and not re.fullmatch(r"[-\w:]+", token, re.ASCII):
        raise BadEnvironment("TELEGRAM_BOT_TOKEN must be just what BotFather gave, such as 123456:ABC-def")
    return token


def extra_hosts(text: str) -> list[str]:
    hosts = text.lower().replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9.-]+(:\d{1,5})?", host) for host in hosts):
        raise BadEnvironment(f"TURNKEEPER_EXTRA_HOSTS is {text!r}; it must look like push.example.org, 10.0.0.5:8080")
    return hosts


def container_gateways(root: Path = Path("/")) -> list[str]:
    """A proxy on a container's host reaches it from the gateway of its network."""
    with suppress(OSError):
        if (root / ".dockerenv").exists() or (root / "run/.containerenv").exists():
            routes = [line.split() for line in (root / "proc/net/route").read_text().splitlines()[1:]]
            gateways = [int(gateway, 16) for _interface, to, gateway, *_rest in routes if to == "00000000"]
            return [str(IPv4Address(gateway.to_bytes(4, sys.byteorder))) for gateway in gateways]
    return []


def proxies(text: str, *, behind_https: bool) -> list[IPv4Network | IPv6Network]:
    """The proxies whose X-Forwarded-For is trusted. With an HTTPS address, the default is this machine."""
    usual = ["127.0.0.1", "::1", *container_gateways()] if behind_https else []
    try:
        return [ip_network(each, strict=False) for each in text.replace(",", " ").split() or usual]
    except ValueError as error:
        raise BadEnvironment(f"TURNKEEPER_PROXY is {text!r}; it must look like 10.0.0.5 or 10.0.0.0/24") from error


def mail_server(url: str) -> dict[str, Any]:
    """Parses EMAIL_URL. django-environ takes `smtps` for STARTTLS, but it usually means implicit TLS, like port 465."""
    settings: dict[str, Any] = environ.Env.email_url_config(url)
    scheme, port = urlsplit(url).scheme, settings["EMAIL_PORT"]
    if port == 465 or (scheme == "smtps" and port not in STARTTLS_PORTS):
        settings |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False, "EMAIL_PORT": port or 465}
    return settings


def service(name: str, parse: Callable[[str], dict[str, Any]], example: str) -> dict[str, Any]:
    """Parses the URL in the variable `name`. The error does not quote the URL, which holds a password."""
    url = os.environ[name].strip()
    with suppress(ValueError, ImproperlyConfigured):
        settings = parse(url) if "://" in url else {}
        if settings.get("EMAIL_BACKEND") or str(settings.get("ENGINE")).endswith((".postgresql", ".sqlite3")):
            return settings
    raise BadEnvironment(f"{name} must look like {example}")
