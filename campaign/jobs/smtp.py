"""Hands a letter to the mail server, and tells a wrong address from a fault that is the host's or will pass."""

import re
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage

from campaign.jobs.failures import SetbackError, UnreachableError

# RFC 3463: 5.1.x is about an address and 5.2.x about a mailbox, but 5.1.7 and 5.1.8 are about the sender's.
DETAILED_STATUS = re.compile(r"\d\.\d+\.\d+")
RECIPIENTS_FAULT = re.compile(r"5\.(1\.(?![78]$)|2\.)")
MAILBOX_REFUSED = range(550, 554)


def blames_recipient(code: int, text: str) -> bool:
    if status := DETAILED_STATUS.match(text):
        return code >= 500 and bool(RECIPIENTS_FAULT.match(status[0]))
    return code in MAILBOX_REFUSED and not re.search("relay|sender|auth", text, re.IGNORECASE)


def failure(code: int, reply: bytes | str, *, may_be_final: bool) -> Exception:
    """It does not quote the address, as it goes to the log."""
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    text = " ".join("…" if "@" in word else word for word in text.replace("\0", "").split())[:300]
    return (UnreachableError if may_be_final and blames_recipient(code, text) else SetbackError)(f"{code} {text}")


def hand_over(letter: EmailMessage) -> None:
    try:
        letter.send()
    except SMTPRecipientsRefused as error:
        [(code, reply)] = error.recipients.values()
        raise failure(code, reply, may_be_final=True) from error
    except SMTPResponseException as error:
        raise failure(error.smtp_code, error.smtp_error, may_be_final=isinstance(error, SMTPDataError)) from error
    except OSError as error:
        raise SetbackError(str(error) or type(error).__name__) from error
