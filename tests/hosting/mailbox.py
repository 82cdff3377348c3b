"""A real SMTP server on a free loopback port."""

import asyncio
from email import message_from_bytes, policy
from queue import Queue
from threading import Event

from aiosmtpd.controller import Controller

from tests.hosting.server import PATIENCE, free_port


class Mailbox:
    """Leaving a `with` block closes it. While `answers` is clear, it hangs on a letter that it has been given."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.letters = Queue()
        self.answers = Event()
        self.answers.set()
        self.smtp = None

    def __enter__(self):
        return self.open()

    def __exit__(self, *error):
        self.close()

    def open(self):
        self.smtp = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", ready_timeout=PATIENCE
        )
        self.smtp.start()
        return self

    def close(self):
        self.answers.set()
        smtp, self.smtp = self.smtp, None
        if smtp:
            smtp.stop()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.letters.put(message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.to_thread(self.answers.wait, PATIENCE)
        return "250 OK"

    def take(self):
        """The next letter, once it has come."""
        return self.letters.get(timeout=PATIENCE)
