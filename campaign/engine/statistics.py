"""The figures behind the charts: health over time, and the faces that the dice have shown."""

from collections import Counter, defaultdict

from django.db.models import Count

from campaign.engine.reader import Reader
from campaign.log import visibility
from rules.core.payloads import HealthPayload
from rules.core.refusals import Missing
from rules.core.state import Health


def health(reader: Reader) -> dict[str, list[tuple[int, Health]]]:
    """Each party member's health at the end of every turn that they lived through, and now."""
    ends = visibility.health_events(reader.seat).filter(entry__undone=False).order_by("id")
    turns = [(turn, HealthPayload.model_validate(params).health) for turn, params in ends.values_list("turn", "params")]
    turns.append((reader.game.turn, reader.state.health()))
    party = [character.id for character in reader.game.characters if not character.npc]
    return {key: [(turn, health[key]) for turn, health in turns if key in health] for key in party}


def health_of(reader: Reader, character: str) -> list[tuple[int, Health]]:
    if (history := health(reader).get(character)) is None:
        raise Missing("character")
    return history


def dice(reader: Reader) -> dict[str | None, Counter[int]]:
    """Counts the faces rolled, except in undone rolls, by each character's current player. None is the GM."""
    names = {seat.id: seat.name for seat in reader.members}
    players = {each.id: names.get(each.seat) for each in [*reader.state.characters, *reader.state.archive]}
    tallies: dict[str | None, Counter[int]] = defaultdict(Counter)
    absent = [each.id for each in reader.game.elsewhere]
    standing = reader.readable().filter(entry__undone=False).exclude(faces="").exclude(character__in=absent)
    rolls = standing.values_list("character", "faces").annotate(Count("id"))
    for character, faces, times in rolls:
        for face in faces.split():
            tallies[players.get(character)][int(face)] += times
    return dict(sorted(tallies.items(), key=lambda pair: (pair[0] is None, pair[0])))
