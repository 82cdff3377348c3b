"""What any game's forms choose from: characters, players, and things by their ids."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from django import forms
from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from campaign.text import namesakes
from rules.core.character import Attitude
from rules.core.commands import Role
from rules.core.records import Named
from rules.core.refusals import Missing
from sheets.forms.command import CommandForm, is_met


class HasId(Protocol):
    id: str


T = TypeVar("T", bound=Named)
H = TypeVar("H", bound=HasId)


def pick(things: Iterable[H], key: object, case: str) -> H:
    for thing in things:
        if thing.id == key:
            return thing
    raise Missing(case)


def present(reader: Reader) -> list[Any]:
    """The characters of the scene in view."""
    return [character for character in reader.game.characters if character.room == reader.scene]


def living(reader: Reader) -> list[Any]:
    """Those present who are not dead, the party first."""
    return sorted((each for each in present(reader) if each.status != "dead"), key=lambda character: character.npc)


def is_known_enemy(character: Any) -> bool:
    return bool(character.npc and character.attitude is Attitude.ENEMY and is_met(character))


def whole_party(reader: Reader) -> list[Any]:
    """The living party of every room that the reader reads."""
    return [each for each in reader.game.characters if not each.npc and each.status != "dead"]


def siblings(reader: Reader) -> list[Any]:
    """The characters that the reader would switch between."""
    return [each for each in whole_party(reader) if each.mine or reader.seat.is_gm]


def named(things: Iterable[Named]) -> list[tuple[str, str]]:
    return [(thing.id, getattr(thing, "listed_as", thing.name)) for thing in things]


def names_of(things: Sequence[Named]) -> dict[str, str]:
    """Display names by id. Duplicates are numbered, the same way wherever this list is shown."""
    names = namesakes.told_apart([(thing.name, None) for thing in things])
    return {thing.id: name for thing, name in zip(things, names, strict=True)}


def with_names(things: Sequence[T]) -> list[tuple[T, str]]:
    return list(zip(things, names_of(things).values(), strict=True))


def one_of(label: Any, choices: list[tuple[str, str]]) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, initial=choices and choices[0][0], widget=forms.RadioSelect)


class CharacterTicks(forms.CheckboxSelectMultiple):
    """With a button that ticks the whole `party`."""

    template_name = "forms/character_ticks.html"

    def __init__(self, party: Iterable[str]) -> None:
        super().__init__()
        self.party = list(party)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return super().get_context(name, value, attrs) | {"party": self.party}


def characters_field(
    reader: Reader, choices: list[tuple[str, str]], ticked: list[str], party: Iterable[str] = ()
) -> forms.Field:
    return forms.MultipleChoiceField(
        label=reader.wording.fields.labels["characters"],
        choices=choices,
        initial=ticked,
        widget=CharacterTicks(party),
        error_messages={"required": _("Tick at least one character.")},
    )


def player_field(reader: Reader) -> forms.Field:
    players = reader.campaign.seats.taken().exclude(role=Role.SPECTATOR).values_list("name", "name")
    return forms.ChoiceField(label=_("Player"), choices=[("", _("Nobody: the GM runs it")), *players], required=False)


class ForSeveralForm(CommandForm):
    """Preselects the character that the URL names, or else the party member who is the only candidate."""

    def prepare(self) -> None:
        characters = self.offered(self.candidates())
        party = [character.id for character in characters if not character.npc]
        ticked = [self.character.id] if "character" in self.query else party if len(characters) == 1 else []
        self.fields = {"characters": characters_field(self.reader, named(characters), ticked, party)} | self.fields

    def candidates(self) -> list[Any]:
        return living(self.reader)
