"""A list that the GM keeps, such as a bestiary: entries with names, which are added, replaced and removed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.core.commands import Command
from rules.core.events import Audience
from rules.core.play import AnyPlay
from rules.core.records import Records
from rules.core.refusals import Missing
from rules.core.schema import Json, Stored

R = TypeVar("R", bound=Stored)


@dataclass(frozen=True)
class GmList(Generic[R]):
    """Each change is logged under its command's type, with the entry's name and any extra parameters in `params`."""

    records: Callable[[Any], Records[R]]  # returns the list's records, given the game
    field: str  # the command field with the entry's id, and the event parameter with its name
    missing: str  # the `case` of the refusal for an unknown id
    readers: Audience

    def find(self, play: AnyPlay, key: str) -> R:
        if (entry := self.records(play.game).get(key)) is None:
            raise Missing(self.missing, field=self.field)
        return entry

    def add(self, play: AnyPlay, command: Command, fields: Json) -> None:
        play.created = play.dice.new_id()
        self.tell(play, command, self._put(play, play.created, fields))

    def replace(self, play: AnyPlay, command: Command, fields: Json, **params: Any) -> None:
        old = self.find(play, getattr(command, self.field))
        self.tell(play, command, self._put(play, old.id, fields), **params)

    def remove(self, play: AnyPlay, command: Command, **params: Any) -> None:
        entry = self.find(play, getattr(command, self.field))
        self.records(play.game).remove(entry)
        self.tell(play, command, entry, **params)

    def tell(self, play: AnyPlay, command: Command, entry: Any, **params: Any) -> None:
        play.tell(self.readers, command.type, **{self.field: entry.name}, **params)

    def _put(self, play: AnyPlay, key: str, fields: Json) -> R:
        records = self.records(play.game)
        return records.put(records.model(id=key, **fields))
