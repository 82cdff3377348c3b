"""Reads an export file. Its keys may come in any order, so each long list takes its own pass through the file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import DataError, IntegrityError
from pydantic import ValidationError

from campaign.http import input_limits
from campaign.models import FORMAT
from campaign.transfer.document import KIND, Head
from campaign.transfer.parsing import Parser, Part
from rules.core.refusals import Invalid
from rules.core.schema import Json

# JSON values per record, and per log entry. A pack of 500 items uses a sixth of the first limit, and a day's end for
# 500 characters a fraction of the second.
MOST_VALUES, MOST_VALUES_IN_ENTRY = 60_000, 150_000
REQUIRED_LISTS = ("records", "log")
LONG_LISTS = dict.fromkeys(("records", "articles", "versions", "uploads"), MOST_VALUES) | {"log": MOST_VALUES_IN_ENTRY}
MOST_FAULTS = 1000
BAD_DATA_ERRORS = (LookupError, TypeError, ValueError, AttributeError, AssertionError, ArithmeticError, StopIteration)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Reports an error as a damaged file at `place`. Bad data can make the rules or the wording raise anything."""
    try:
        yield
    except ValidationError as error:
        # `errors()` builds every error at once, and a great many would fill the memory.
        inside = error.errors()[0]["loc"] if error.error_count() <= MOST_FAULTS else ()
        raise Invalid("damaged_file", place=".".join(map(str, [place, *inside])).strip(".")[:200]) from error
    except (*BAD_DATA_ERRORS, IntegrityError, DataError) as error:
        raise Invalid("damaged_file", place=place) from error


def require_known(head: Json) -> None:
    if head.get("format") != KIND:
        raise Invalid("foreign_file")
    version = head.get("version")
    if type(version) is not int or version < 1:
        raise Invalid("damaged_file", place="version")
    if version > FORMAT:
        raise Invalid("newer_file", version=version, known=FORMAT)


class Document:
    """The constructor checks that the file is complete JSON of a known format, before anything is stored."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.lengths: dict[str, int] = {}
        parser, head, stray = Parser(file), {}, None
        for key in parser.keys():  # noqa: SIM118 - not a dict
            if key in Head.model_fields and key not in head:
                head[key] = parser.part(MOST_VALUES).value
            elif key in LONG_LISTS and key not in self.lengths and parser.at_list:
                self.lengths[key] = 0
                for _ in parser.items():
                    parser.skip(level=2)
                    self.lengths[key] += 1
            else:
                stray = key[:200] if stray is None else stray
                parser.skip(level=1)
        require_known(head)
        for place in (stray, *(key for key in REQUIRED_LISTS if key not in self.lengths)):
            if place is not None:
                raise Invalid("damaged_file", place=place)
        input_limits.require_shallow(head)
        input_limits.require_storable(head)
        with reading(""):
            self.head = Head.model_validate(head)

    def parts(self, name: str) -> Iterator[Part]:
        """The items of one of the long lists."""
        if not self.lengths.get(name):
            return
        parser = Parser(self._file)
        for key in parser.keys():  # noqa: SIM118
            if key == name:
                break
            parser.skip(level=1)
        for _ in parser.items():
            part = parser.part(LONG_LISTS[name])
            input_limits.require_storable(part.value)
            yield part
