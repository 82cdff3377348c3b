"""Records that are kept in memory: for trying things out, for checking an import, and for tests."""

from collections.abc import Iterable, Mapping

from rules.core.records import Row, Source
from rules.core.schema import Json


class Memory:
    """A writable `Source`. It lists records in creation order, as the database does.

    With `over`, it is an overlay: reads fall through to that source, which is never changed.
    """

    def __init__(self, rows: Iterable[Row] = (), over: Source | None = None) -> None:
        self._over = over
        self._kinds: dict[str, dict[str, Json | None]] = {}
        self.save(rows)

    def save(self, rows: Iterable[Row]) -> None:
        for kind, key, data in rows:
            records = self._kinds.setdefault(kind, {})
            if records.get(key) is None:
                records.pop(key, None)  # a re-created record goes to the end
            records[key] = data

    def one(self, kind: str, key: str) -> Json | None:
        own = self._kinds.get(kind, {})
        return own.get(key) if key in own or self._over is None else self._over.one(kind, key)

    def every(self, kind: str) -> Mapping[str, Json]:
        records = {**(self._over.every(kind) if self._over else {}), **self._kinds.get(kind, {})}
        return {key: data for key, data in records.items() if data is not None}

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        if self._over:
            self._over.prefetch(kind, keys)

    def rows(self) -> list[Row]:
        """The rows saved in this object, without deleted ones or those of the underlying source."""
        return [
            (kind, key, data)
            for kind, records in self._kinds.items()
            for key, data in records.items()
            if data is not None
        ]
