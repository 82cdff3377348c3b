"""The exceptions that refuse a command. They carry a code and parameters, and are put into words elsewhere."""

from typing import Any


class Refusal(Exception):  # noqa: N818 - an answer, not a fault
    """The rules forbid the command. `case` tells apart causes that share a code; `field` is the input at fault."""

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
    """The thing does not exist, or the sender may not know of it. The two cases must look the same."""

    def __init__(self, case: str = "", *, field: str = "", **params: Any) -> None:
        super().__init__("not_found", case=case, field=field, **params)
