"""A streaming parser, which reads a JSON object of any size in bounded memory."""

import codecs
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

import ijson

from campaign.http import input_limits
from rules.core.refusals import Invalid

# In characters. Both exceed the longest text in a campaign; LONGEST_TOKEN does even if the text is all escapes.
CHUNK, LONGEST_TOKEN = 128 * 1024, 1024 * 1024
MOST_TEXT = 16 * input_limits.MEGABYTE  # per part, measured as escaped for the database
VALUE_SIZE = 16  # the rough bytes per JSON value, apart from its text

# Undecodable bytes become a lone surrogate, so that the error can be reported with its position.
codecs.register_error("half_a_pair", lambda error: ("\ud800", getattr(error, "end", 0)))
# Finds lone high surrogates. ijson would silently turn an escaped one into another character.
HALF_A_PAIR = re.compile(r"\ud800|\\ud[89ab]..(?=[^\\]|\\[^u]|\\u[^d]|\\ud[^c-f])", re.IGNORECASE)
NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

Token = tuple[str, Any]


class Part(NamedTuple):
    place: str
    value: Any
    size: int  # roughly, in bytes


@contextmanager
def spooled(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A copy of a pipe or of a request's body that can be read more than once."""
    with tempfile.SpooledTemporaryFile(input_limits.MEGABYTE) as file:
        shutil.copyfileobj(stream, file)
        yield file


def text_of(file: IO[bytes]) -> Iterator[str]:
    """Decodes the file in chunks, detecting UTF-8, -16 or -32. A truncated last character is dropped."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    reader = codecs.getreader(encoding)(file, "half_a_pair")
    while text := reader.read(CHUNK):
        yield text


class Parser:
    """One pass through a file. After each of its `keys`, call `part` or `skip`, or go through its `items`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._line, self._place = 1, "{"
        self._begun = self._ended = False
        self._tokens = self._read(file)

    def keys(self) -> Iterator[str]:
        self._token = next(self._tokens)
        if self._token[0] != "start_map":
            raise Invalid("foreign_file")
        self._begun = True
        for kind, key in self._tokens:
            if kind == "end_map":
                self._ended = True
            else:
                self._place, self._token = key[:200], next(self._tokens)
                yield key

    @property
    def at_list(self) -> bool:
        return self._token[0] == "start_array"

    def items(self) -> Iterator[None]:
        """Stops at each item of a list, for `part` or `skip`."""
        key = self._place
        for number, token in enumerate(self._tokens):
            if token[0] == "end_array":
                return
            self._place, self._token = f"{key}.{number}", token
            yield

    def skip(self, level: int) -> None:
        """Skips the current value, which is nested in `level` lists and objects."""
        depth = NESTING.get(self._token[0], 0)
        while depth:
            depth += NESTING.get(next(self._tokens)[0], 0)
            if level + depth > input_limits.DEEPEST_JSON:
                raise Invalid("too_deep", most=input_limits.DEEPEST_JSON)

    def part(self, most_values: int) -> Part:
        builder, depth, values, text = ijson.ObjectBuilder(), 0, 0, 0
        kind, value = self._token
        while True:
            builder.event(kind, value)
            depth += (step := NESTING.get(kind, 0))
            values += step >= 0 and kind != "map_key"
            text += len(json.dumps(value)) if type(value) is str else 0
            if values > most_values or text > MOST_TEXT:
                raise self._fault("size")
            if not depth:
                return Part(self._place, builder.value, text + values * VALUE_SIZE)
            kind, value = next(self._tokens)

    def _fault(self, case: str) -> Invalid:
        if not self._begun:
            return Invalid("foreign_file")
        return Invalid("damaged_file", case=case, place=self._place, line=self._line)

    def _lines(self, file: IO[bytes]) -> Iterator[str]:
        """Yields lines, or pieces of long ones. ijson gives no position for errors, so it is fed a line at a time."""
        before = ""  # an escape may begin in one chunk and end in the next
        for text in text_of(file):
            unescaped = (before + text).replace("\\\\", "__")
            if half := HALF_A_PAIR.search(unescaped):
                text = text[: max(half.start() - len(before), 0)]
            before = unescaped[-12:]
            if len(text) == CHUNK and not text.strip(" \t\r\n"):
                # A whole chunk of whitespace is padding, as no valid string is this long. One "\r" replaces it, and is
                # a syntax error if it falls inside a string.
                self._line += text.count("\n")
                yield "\r"
            else:
                for line in io.StringIO(text, newline="\n"):
                    yield line
                    self._line += line.endswith("\n")
            if half:
                raise self._fault("text")

    def _read(self, file: IO[bytes]) -> Iterator[Token]:
        found = ijson.sendable_list()
        parser = ijson.basic_parse_coro(found, use_float=True)
        pending, blank = 0, True
        for line in self._lines(file):
            blank = blank and line.isspace()
            try:
                parser.send(line.encode())
            except (ijson.JSONError, UnicodeDecodeError) as error:
                yield from found
                if self._begun and "overflow" in str(error).partition("\n")[0]:
                    raise Invalid("unstorable", case="number") from error
                raise self._fault("text" if isinstance(error, UnicodeDecodeError) else "json") from error
            # ijson buffers a whole token, however long it grows, so limit it here.
            pending = 0 if found else pending + len(line)
            if pending > LONGEST_TOKEN:
                raise self._fault("size")
            yield from found
            found.clear()
        if not self._ended:
            raise Invalid("cut_off_file") if self._begun or blank else Invalid("foreign_file")
        try:
            parser.send(b"\n")  # without this, an unclosed string after the end would be accepted
            parser.close()
        except ijson.JSONError as error:
            raise self._fault("json") from error
