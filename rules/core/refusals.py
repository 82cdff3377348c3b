"""The ways to say no. A refusal carries a code and facts; the reader's language is not known here."""

from typing import Any


class Refusal(Exception):  # noqa: N818 - an answer, not a fault
    """The rules forbid it. `case` tells apart the causes that share a code; `field` is the one at fault."""

    def __init__(self, code: str, /, *, case: str = "", field: str = "", **params: Any) -> None:
        super().__init__(code, case, params)
        self.code, self.case, self.field, self.params = code, case, field, params


class Invalid(Refusal):
    """A value is out of the range that this game allows."""


class Stale(Refusal):
    """The game has moved on since the sender looked."""


class Forbidden(Refusal):
    def __init__(self, case: str) -> None:
        super().__init__("forbidden", case=case)


class Missing(Refusal):
    """It does not exist, or the sender may not know of it. The two must look the same."""

    def __init__(self, case: str = "", *, field: str = "", **params: Any) -> None:
        super().__init__("not_found", case=case, field=field, **params)
