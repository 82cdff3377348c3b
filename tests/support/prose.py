"""What must never reach a reader."""

import re

RAW = re.compile(
    r"\bNone\b(?! (?:is|of|yet)\b)|\b(?:True|False)\b|%\(|%[sd]\b|[{}]|\b[a-z]+_[a-z_]+\b|\['|<function|object at"
)
# Twelve letters of the ids' alphabet. A few English words fit it too, so a digit is asked for: 97 ids in 100 have one.
AN_ID = re.compile(r"\b(?=[a-z]*[2-9])[a-km-np-z2-9]{12}\b")


def assert_worded(text):
    assert text.strip()
    raw = RAW.search(text) or AN_ID.search(text)
    assert not raw, f"{raw[0]!r} in {text[max(raw.start() - 80, 0) : raw.end() + 80]!r}"


def in_russian(text):
    return bool(re.search("[а-яё]", text, re.IGNORECASE))
