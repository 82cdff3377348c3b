"""A real SMTP server on a free loopback port."""

import asyncio
import ssl
from email import message_from_bytes, policy
from queue import Queue
from threading import Event

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.hosting.server import PATIENCE, free_port


def encrypted(certificate, *, starttls):
    """A mailbox that takes letters only over TLS, and only from anna with the password `p@ss`."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))

    def authenticator(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"anna", b"p@ss"), handled=False)

    tls = {"tls_context": context, "require_starttls": True} if starttls else {"ssl_context": context}
    return Mailbox(**tls, authenticator=authenticator, auth_required=starttls, auth_require_tls=starttls)


class Mailbox:
    """Leaving a `with` block closes it. While `answers` is clear, it hangs on a letter that it has been given."""

    def __init__(self, **options):
        self.options = options
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.letters = Queue()
        self.answers = Event()
        self.answers.set()
        self.refusals = {"RCPT": [], "DATA": []}  # the next replies to each command
        self.smtp = None

    def __enter__(self):
        return self.open()

    def __exit__(self, *error):
        self.close()

    def open(self):
        self.smtp = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=PATIENCE, **self.options
        )
        self.smtp.start()
        return self

    def close(self):
        self.answers.set()
        smtp, self.smtp = self.smtp, None
        if smtp:
            smtp.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if self.refusals["RCPT"]:
            return self.refusals["RCPT"].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals["DATA"]:
            return self.refusals["DATA"].pop(0)
        self.letters.put(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.to_thread(self.answers.wait, PATIENCE)
        return "250 OK"

    def take(self):
        """The next letter, once it has come."""
        return self.letters.get(timeout=PATIENCE)
