"""Sends a mail, and distinguishes a bad recipient address from a temporary or server-side failure."""

import re
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage

from campaign.notifications.failures import TemporaryError, UnreachableError

DETAILED_STATUS = re.compile(r"\d\.\d+\.\d+")
# RFC 3463 and 7505: no such mailbox or system, a malformed address, moved, takes no mail; switched off, full.
RECIPIENTS_FAULTS = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1", "5.2.2"}
NO_SUCH_USER = re.compile(r"(no such|unknown|invalid) (user|mailbox)|user (unknown|not found)", re.IGNORECASE)


def blames_recipient(code: int, text: str) -> bool:
    """False when in doubt: the mail is then retried and the owner sees the error, so nothing is lost."""
    status = DETAILED_STATUS.match(text)
    return code >= 500 and bool(status[0] in RECIPIENTS_FAULTS if status else NO_SUCH_USER.search(text))


def without_addresses(reply: bytes | str) -> str:
    """Removes email addresses from the server's reply, which gets logged."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    return " ".join("…" if "@" in word else word for word in text.replace("\0", "").split())[:300]


def send_mail(letter: EmailMessage) -> None:
    try:
        letter.send()
    except SMTPRecipientsRefused as error:
        [(code, reply)] = error.recipients.values()
        text = without_addresses(reply)
        raise (UnreachableError if blames_recipient(code, text) else TemporaryError)(f"{code} {text}") from error
    except SMTPResponseException as error:
        raise TemporaryError(f"{error.smtp_code} {without_addresses(error.smtp_error)}") from error
    except OSError as error:
        raise TemporaryError(str(error) or type(error).__name__) from error
