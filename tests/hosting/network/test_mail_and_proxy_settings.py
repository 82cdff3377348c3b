import sys

import pytest

from campaign.config import environment
from campaign.config.environment import BadEnvironment, container_gateways, mail_server, proxies


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://host:25", 25, []),
        ("smtp+tls://user:password@host:587", 587, ["TLS"]),
        ("smtps://user:password@host:587", 587, ["TLS"]),
        ("smtps://user:password@host:465", 465, ["SSL"]),
        ("smtps://user:password@host", 465, ["SSL"]),
        ("smtp+tls://user:password@host:465", 465, ["SSL"]),
        ("smtp://user:password@host:465", 465, ["SSL"]),
    ],
)
def test_each_mail_port_gets_the_tls_that_it_speaks(url, port, security):
    found = mail_server(url)
    assert (found["EMAIL_PORT"], [kind for kind in ("TLS", "SSL") if found.get(f"EMAIL_USE_{kind}")]) == (
        port,
        security,
    )


@pytest.mark.parametrize(
    ("text", "https", "trusted"),
    [
        ("", False, []),
        ("", True, ["127.0.0.1/32", "::1/128", "172.18.0.1/32"]),
        ("10.0.0.5, fd00::/8", True, ["10.0.0.5/32", "fd00::/8"]),
        ("10.0.0.5", False, ["10.0.0.5/32"]),
    ],
)
def test_only_a_proxy_is_trusted(monkeypatch, text, https, trusted):
    monkeypatch.setattr(environment, "container_gateways", lambda: ["172.18.0.1"])
    assert list(map(str, proxies(text, behind_https=https))) == trusted


def test_a_proxy_that_is_no_address_is_reported():
    with pytest.raises(BadEnvironment, match="TURNKEEPER_PROXY is 'nginx'"):
        proxies("nginx", behind_https=True)


def test_the_gateway_is_a_proxy_only_in_a_container(tmp_path):
    gateway = int.from_bytes(bytes([172, 18, 0, 1]), sys.byteorder)
    (tmp_path / "proc/net").mkdir(parents=True)
    routes = [
        "Iface\tDestination\tGateway\tFlags",
        f"eth0\t00000000\t{gateway:08X}\t0003",
        "eth1\t000013AC\t00000000\t0001",
    ]
    (tmp_path / "proc/net/route").write_text("\n".join(routes))
    assert container_gateways(tmp_path) == []
    (tmp_path / ".dockerenv").touch()
    assert container_gateways(tmp_path) == ["172.18.0.1"]
