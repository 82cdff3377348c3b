"""Who is at the table."""

from dataclasses import dataclass

from rules.core.commands import Role


@dataclass(frozen=True)
class Seat:
    """A place at the table: who sends a command, or looks at the game."""

    id: str
    name: str
    role: Role
    done_with: int | None = None  # the turn that this seat has marked as done
    # These two are known only of the seats in a game's `Context`.
    away_until: str | None = None  # a date, while its member is away
    owes_post: bool = False
    guest_of: str | None = None  # a private room that it reads, for seeing the game as that room's players do

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def plays(self) -> bool:
        return self.role is not Role.SPECTATOR


ONLOOKER = Seat("", "", Role.SPECTATOR)  # sees what is public, and no more
