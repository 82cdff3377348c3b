"""Setting a conflict's zones and links, and changing them during the conflict (F8)."""

from difflib import SequenceMatcher
from typing import Annotated, Literal

from pydantic import Field

from rules.core.commands import InRoom
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Invalid, Refusal
from rules.core.schema import Name, match_name, squeeze
from rules.fate.conflict import turns
from rules.fate.conflict.zones import MOST_ZONES, Conflict, Layout, Link
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.state import Game, Purpose

ZoneToZone = Annotated[dict[Name, Name], Field(max_length=MOST_ZONES)]


def zone_of(layout: Layout, typed: str, field: str) -> str:
    if (zone := layout.zone_named(typed)) is None:
        raise Invalid("no_such_zone", field=field, zone=typed)
    return zone


def lay_out(game: Game, conflict: Conflict, layout: Layout) -> None:
    conflict.zones, conflict.links = [], []
    for zone in layout.zones:
        if conflict.zone_named(zone):
            raise Invalid("name_taken", case="zone", field="zones", name=zone)
        conflict.zones.append(zone)
    described = layout.descriptions.items()
    conflict.descriptions = {zone_of(conflict, zone, "descriptions"): text for zone, text in described if text}
    for given in layout.links:
        link = given.model_copy(deep=True)
        link.start, link.to = zone_of(conflict, link.start, "links"), zone_of(conflict, link.to, "links")
        if link.start == link.to or conflict.link(link.start, link.to):
            raise Invalid("bad_link", field="links", start=link.start, zone=link.to)
        if link.move and link.move.skill:
            link.move.skill = game.skill_named(link.move.skill, "links")
        conflict.links.append(link)


def guess_renames(old: list[str], new: list[str]) -> dict[str, str]:
    """Guesses renames, as old name to new: a new name in the list position of a name that is gone."""
    renamed: dict[str, str] = {}
    edits = SequenceMatcher(a=list(map(squeeze, old)), b=list(map(squeeze, new))).get_opcodes()
    for edit, old_start, old_end, new_start, new_end in edits:
        if edit == "replace" and old_end - old_start == new_end - new_start:
            pairs = zip(old[old_start:old_end], new[new_start:new_end], strict=True)
            renamed |= {was: now for was, now in pairs if not (match_name(was, new) or match_name(now, old))}
    return renamed


class SetZones(Layout, InRoom, GmCommand):
    """Redraws the zones. One that stays or is renamed keeps its fighters; those of any other must be `moved`."""

    type: Literal["set_zones"] = "set_zones"
    links: Annotated[list[Link], Field(max_length=MOST_ZONES**2)] = Field(
        default=[], description="All of them, by the new names. If left out, the remaining zones keep theirs."
    )
    renamed: ZoneToZone | None = Field(
        default=None, description="Old name → new name. If left out, a new name in an old one's place renames it."
    )
    moved: ZoneToZone | None = Field(
        default=None, description="An old zone → the one that its fighters go to. Needless if there is only one."
    )

    def apply(self, play: Play) -> None:
        game, conflict = play.game, turns.conflict_of(play.game, play.room_of_fight(self.room))
        now_called, moved = self.new_names(conflict), self.destinations(conflict)
        for zone in conflict.zones:
            names = [game.characters[each.character].name for each in conflict.fighters if each.zone == zone]
            if names and zone not in now_called | moved:
                raise Refusal("zone_occupied", field="moved", zone=zone, names=", ".join(names))
        lay_out(game, conflict, self.with_the_rest_of(conflict, now_called))
        renamed = [[was, now] for was, now in now_called.items() if was != now]
        play.tell_in(conflict.room, Audience.EVERYONE, "set_zones", zones=conflict.zones, renamed=renamed)
        for fighter in conflict.fighters:
            was, fighter.zone = fighter.zone, (now_called | moved)[fighter.zone]
            if fighter.zone != now_called.get(was):
                hero = game.characters[fighter.character]
                play.tell(Audience.EVERYONE, "place_fighter", hero, zone=fighter.zone, side=fighter.side)
        for roll in game.rolls_in(conflict.room):
            if roll.purpose is Purpose.MOVE:
                if roll.label in now_called:
                    roll.label = now_called[roll.label]
                else:
                    rolling.abandon(play, roll)
        turns.go_on(play, conflict.room)

    def resolved(self, old: Layout, typed: dict[str, str], field: str) -> dict[str, str]:
        return {zone_of(old, was, field): zone_of(self, now, field) for was, now in typed.items()}

    def destinations(self, old: Layout) -> dict[str, str]:
        if self.moved is None and len(self.zones) == 1:
            return dict.fromkeys(old.zones, self.zones[0])
        return self.resolved(old, self.moved or {}, "moved")

    def new_names(self, old: Layout) -> dict[str, str]:
        """Maps the old name of each remaining zone to its new name."""
        typed = guess_renames(old.zones, self.zones) if self.renamed is None else self.renamed
        renamed = self.resolved(old, typed, "renamed")
        taken = list(renamed.values())
        if twice := next((name for name in taken if taken.count(name) > 1), None):
            raise Invalid("name_taken", case="zone", field="renamed", name=twice)
        kept = {was: now for was in old.zones if (now := self.zone_named(was)) and now not in taken}
        return kept | renamed

    def with_the_rest_of(self, old: Layout, now_called: dict[str, str]) -> Layout:
        """The remaining zones keep their links and descriptions, unless the command gives those."""
        descriptions = {now_called[zone]: text for zone, text in old.descriptions.items() if zone in now_called}
        links = [
            link.model_copy(update={"start": now_called[link.start], "to": now_called[link.to]})
            for link in old.links
            if link.start in now_called and link.to in now_called
        ]
        return Layout(**{"links": links, "descriptions": descriptions} | self.given(Layout))
