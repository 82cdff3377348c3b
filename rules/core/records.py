"""The game's records as the rules see them: read on first touch, edited in place, compared afterwards."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, NamedTuple, Protocol, TypeVar

from rules.core.refusals import Refusal
from rules.core.schema import Json, Stored

R = TypeVar("R", bound=Stored)


Row = tuple[str, str, Json | None]  # a record's kind, key and data; None for one that is deleted


class Source(Protocol):
    """Where saved records come from."""

    def one(self, kind: str, key: str) -> Json | None: ...

    def every(self, kind: str) -> Mapping[str, Json]: ...

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        """A hint that these records will be read, so that they can be fetched together."""


class Change(NamedTuple):
    kind: str
    key: str
    before: Json | None
    after: Json | None

    @property
    def row(self) -> Row:
        return self.kind, self.key, self.after

    @property
    def old_fields(self) -> Json | None:
        """The old values of the changed fields, for undo; None for a new record."""
        if self.before is None or self.after is None:
            return self.before
        return {field: old for field, old in self.before.items() if old != self.after[field]}


class Records(Generic[R]):
    """The records of one kind."""

    def __init__(self, source: Source, kind: str, model: type[R], most: int | None = None) -> None:
        self.kind, self.model, self.most = kind, model, most
        self._source = source
        self._drafts: dict[str, R | None] = {}
        # The ids that the command looked up, and so depends on. Undo refuses to revert those records under it.
        self.consulted: set[str] = set()

    def get(self, key: str) -> R | None:
        self.consulted.add(key)
        return self._draft(key)

    def peek(self, key: str) -> R | None:
        """Like `get`, but does not record that the command depends on the record."""
        return self._draft(key)

    def __getitem__(self, key: str) -> R:
        if (record := self.get(key)) is None:
            raise KeyError(key)
        return record

    def __iter__(self) -> Iterator[R]:
        keys = {**self._source.every(self.kind), **self._drafts}
        return iter([record for key in keys if (record := self._draft(key)) is not None])

    def prefetch(self, keys: Iterable[str] | None) -> None:
        """Loads these records in one go; None loads all of this kind."""
        if keys is None:
            self._source.every(self.kind)
        else:
            self._source.prefetch(self.kind, keys)

    def put(self, record: R) -> R:
        self._drafts[record.id] = record
        self.require_within_limit()
        return record

    def require_within_limit(self, times: int = 1) -> None:
        if self.most is None:
            return
        gone = {key for key, draft in self._drafts.items() if draft is None}
        if len({*self._source.every(self.kind), *self._drafts} - gone) > self.most * times:
            if self.kind == "character":
                raise Refusal("too_many", case="characters", most=self.most)
            if self.kind == "room":
                raise Refusal("too_many", case="rooms", most=self.most)
            raise Refusal("too_many", case="listed", most=self.most)

    def remove(self, record: R) -> None:
        self._drafts[record.id] = None

    def drafted(self) -> list[Row]:
        """Every record that has been read, as it is now."""
        return [(self.kind, key, draft.dump() if draft else None) for key, draft in self._drafts.items()]

    def changes(self) -> Iterator[Change]:
        for key, draft in self._drafts.items():
            saved = self._source.one(self.kind, key)
            after = draft.dump() if draft else None
            if after == saved:
                continue
            # Validate first, so that a record saved before a field existed gets that field's default.
            before = saved and self.model.model_validate(saved).dump()
            if after != before:
                yield Change(self.kind, key, before, after)

    def _draft(self, key: str) -> R | None:
        if key not in self._drafts:
            saved = self._source.one(self.kind, key)
            self._drafts[key] = None if saved is None else self.model.model_validate(saved)
        return self._drafts[key]


class Named(Protocol):
    id: str
    name: str


N = TypeVar("N", bound=Named)


def by_name(records: Iterable[N]) -> list[N]:
    return sorted(records, key=lambda record: (record.name.casefold(), record.id))
