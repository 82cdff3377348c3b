"""The template library `fate`."""

from django import template
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.games.fate.wording import terms
from campaign.wording.lines import signed
from rules.fate.characters.character import MENTAL, PHYSICAL, Severity, Status
from rules.fate.conflict.harm import Absorption
from rules.fate.conflict.zones import Fighter
from rules.fate.rolls.spending import BOOST
from rules.fate.rolls.view import Prospect, Terms
from rules.fate.state import Mob, Purpose
from rules.fate.view import ConflictView, OpenRoll, Sheet, Stranger, ThreatView
from sheets.fate.forms.choices import slug, tracks_of
from sheets.games import Chip

register = template.Library()

for function in (terms.skill, terms.rung, terms.rated, terms.track, terms.side, slug, tracks_of):
    register.filter(function.__name__, function)


@register.filter
def outcome(roll: OpenRoll, boosted: bool = False) -> str:
    """The result if the roll is kept: as it is, or with +2 if `boosted`."""
    total = (roll.total or 0) + BOOST * boosted
    if roll.difficulty is None:
        return terms.rated(total)
    margin = total - roll.difficulty
    if roll.purpose == "defence" and roll.harm:
        result = _("damage %(damage)s") % {"damage": -margin} if margin < 0 else _("unharmed")
    elif roll.purpose in ("defence", "advantage") and margin == 0:
        result = _("a tie")
    else:
        result = _("passed") if margin >= 0 else _("failed")
    return f"{signed(total)}: {result}"


@register.filter
def threat_name(threat: ThreatView) -> str:
    if threat.purpose is Purpose.ATTACK:
        return _("an attack (%(track)s harm)") % {"track": terms.track(threat.harm or "")}
    return _("a try for an advantage") if threat.purpose is Purpose.ADVANTAGE else _("an opposed roll")


@register.filter
def needs_a_lead(roll: Terms) -> bool:
    """Whether a tie loses: so it does for both sides of an advantage roll (F14), and in answering an opposed roll."""
    return roll.purpose is Purpose.ADVANTAGE or (roll.purpose is Purpose.DEFENCE and not roll.harm)


@register.filter
def to_win(roll: Terms) -> int | None:
    """The lowest total that wins."""
    return None if roll.difficulty is None else roll.difficulty + needs_a_lead(roll)


@register.filter
def chance_to_win(odds: Prospect) -> float | None:
    return odds.beats if needs_a_lead(odds) else odds.chance


@register.filter
def chance_to_better(roll: OpenRoll) -> float:
    """The chance that a reroll beats the current total."""
    return next((each.at_least for each in roll.odds.totals if each.total > (roll.total or 0)), 0.0)


@register.filter
def aliases(skill: str) -> str:
    return ", ".join(terms.skill_names(skill)[1:]).lower()


def skill_list(skills: dict[str, int]) -> str:
    best_first = sorted(skills.items(), key=lambda pair: (-pair[1], pair[0]))
    return ", ".join(f"{terms.skill(skill)} {signed(rating)}" for skill, rating in best_first)


@register.filter
def traits(mob: Mob) -> list[str]:
    """Short lines that distinguish one kind of mob from another."""
    stress = f"{terms.track(PHYSICAL)} {mob.physical_stress}, {terms.track(MENTAL)} {mob.mental_stress}"
    lines = [skill_list(mob.skills), f"{_('Stress')}: {stress}", " / ".join(mob.aspects), mob.looks]
    return [Truncator(line).chars(120) for line in lines if line]


register.filter("order_words", lambda orders: terms.orders(orders.dump()))


@register.filter
def stress_name(track: str) -> str:
    return {PHYSICAL: _("Physical stress"), MENTAL: _("Mental stress")}.get(track, track)


def consequence(slot: Severity) -> str:
    if slot is Severity.EXTREME:
        return _("an extreme consequence")
    return _("a %(slot)s consequence") % {"slot": terms.SEVERITIES[slot]}


@register.filter
def way_words(way: Absorption) -> str:
    stress = [terms.stress(way.stress)] if way.stress else []
    return " + ".join([*stress, *map(consequence, way.consequences)])


@register.filter
def way_value(way: Absorption) -> str:
    """The value of `AbsorbForm.way` for this option."""
    return " ".join([str(way.stress), *way.consequences])


@register.simple_tag
def severities() -> list[tuple[str, str]]:
    return [(slot, consequence(slot)) for slot in Severity]


@register.filter
def side_number(conflict: ConflictView, fighter: Fighter) -> int:
    sides = sorted({each.side for each in conflict.fighters}, key=lambda side: (side != "party", side))
    return min(sides.index(fighter.side), 2)


@register.filter
def chips(sheet: Sheet | Stranger) -> list[Chip]:
    found = [] if sheet.status is Status.ACTIVE else [Chip(str(terms.STATUSES[sheet.status]), tone="grave")]
    if isinstance(sheet, Stranger) or sheet.status is Status.DEAD:
        return found
    for name, track in tracks_of(sheet).items():
        for slot, text in track.consequences.items():
            healing = terms.heals_after(track.recovery[slot]) if slot in track.recovery else _("not treated")
            course = _("never heals") if slot is Severity.EXTREME else healing
            found.append(Chip(text, f"{terms.SEVERITIES[slot]} ({terms.track(name)}), {course}"))
    for condition in sheet.conditions:
        tone = "bad" if condition.bonus < 0 else "good" if condition.bonus else "calm"
        found.append(
            Chip(condition.name, terms.condition_effects(condition.dump()), tone, condition.id, condition.secret)
        )
    if sheet.over_slots:
        found.append(Chip(_("more skills than slots"), tone="mystery"))
    if not sheet.accepted:
        found.append(Chip(_("not yet accepted"), tone="mystery"))
    return found
