"""What Fate's forms choose from: skills, rungs of the ladder, tracks and targets."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from campaign.games.fate.wording import terms
from campaign.models import digest
from campaign.wording.lines import signed
from rules.core.refusals import Refusal
from rules.core.schema import squeeze
from rules.fate.characters import skills
from rules.fate.characters.character import MENTAL, PHYSICAL, Status
from rules.fate.offers import FateOffer
from rules.fate.rolls.ladder import LADDER
from rules.fate.view import ConflictView, FateView, Sheet, Stranger, TrackView
from sheets.forms.choices import living, names_of


def game_of(reader: Reader) -> FateView:
    return cast(FateView, reader.game)


def conflict_of(reader: Reader) -> ConflictView:
    if (conflict := game_of(reader).conflict) is None:
        raise Refusal("no_conflict")
    return conflict


def offers_of(reader: Reader, sheet: Sheet, kind: str) -> list[FateOffer]:
    return list(cast(Sequence[FateOffer], reader.offers(sheet.id, lambda command: command.type == kind)))


def slug(name: str) -> str:
    """A short, safe key for a name that a user chose, for use in field names and URLs."""
    return name if name in (*skills.BY_NAME.values(), PHYSICAL, MENTAL) else digest(squeeze(name))[:8]


def tracks_of(sheet: Sheet) -> dict[str, TrackView]:
    return {PHYSICAL: sheet.physical, MENTAL: sheet.mental, **sheet.tracks}


def skills_of(reader: Reader, sheet: Sheet) -> list[str]:
    """The skills that the character can roll, the best first."""
    known = [skill for skill in game_of(reader).skills if skill not in skills.MAGIC or skill in sheet.skills]
    return sorted(known, key=lambda skill: (-sheet.skills.get(skill, 0), terms.skill(skill)))


def skill_choices(reader: Reader) -> list[tuple[str, str]]:
    return sorted(((skill, terms.skill(skill)) for skill in game_of(reader).skills), key=lambda choice: choice[1])


def skill_field(reader: Reader, sheet: Sheet, initial: str = "", blank: str = "") -> forms.Field:
    def label(skill: str) -> str:
        name, *aliases = terms.skill_names(skill)
        return f"{name} {signed(sheet.skills.get(skill, 0))}" + (f" ({', '.join(aliases).lower()})" if aliases else "")

    choices = [*([("", blank)] if blank else []), *((skill, label(skill)) for skill in skills_of(reader, sheet))]
    return forms.ChoiceField(label=_("Skill"), choices=choices, initial=initial or choices[0][0], required=not blank)


def ladder_field(label: Any, initial: int | None, blank: str = "", **options: Any) -> forms.Field:
    rungs = sorted({*LADDER, *([] if initial is None else [initial])})
    choices = [*([("", blank)] if blank else []), *((rung, terms.rated(rung)) for rung in rungs)]
    return forms.TypedChoiceField(
        label=label, choices=choices, initial=initial, coerce=int, empty_value=None, required=not blank, **options
    )


def harm_choices(reader: Reader) -> list[tuple[str, str]]:
    names = [PHYSICAL, MENTAL, *(track.name for track in game_of(reader).own_tracks)]
    return [(name, capfirst(terms.track(name))) for name in names]


def mob_names(reader: Reader) -> dict[str, str]:
    return names_of(game_of(reader).mobs)


def standing(reader: Reader) -> list[Sheet | Stranger]:
    return [character for character in living(reader) if character.status is Status.ACTIVE]


def sides_of(reader: Reader) -> dict[str, str]:
    conflict = game_of(reader).conflict
    return {fighter.character: fighter.side for fighter in conflict.fighters} if conflict else {}


def opponents(reader: Reader, sheet: Sheet) -> list[Sheet | Stranger]:
    """The characters that this one might roll against, the likeliest first."""
    sides = sides_of(reader)
    others = [other for other in standing(reader) if other.id != sheet.id]
    if sheet.id in sides:
        return sorted((other for other in others if other.id in sides), key=lambda o: sides[o.id] == sides[sheet.id])
    return sorted(others, key=lambda other: other.npc == sheet.npc)
