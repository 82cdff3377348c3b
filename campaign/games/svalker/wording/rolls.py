"""The wording of a roll: its title, dice, score and modifiers."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.actions import ROLLED
from campaign.wording import rulings
from campaign.wording.lines import Cause, Line, Phrase
from campaign.wording.rolls import Die, RollWording
from rules.core.schema import Json
from rules.svalker.rolls.view import PoolView, RollView

# Each modifier's default label, and the number of the rule behind it.
REASONS: dict[str, tuple[StrOrPromise, str]] = {
    "tired": (gettext_lazy("tired"), "S5"),
    "cold": (pgettext_lazy("modifier", "cold"), "S31"),
    "disease": (gettext_lazy("disease"), "S5"),
    "condition": ("", "S6"),
    "item": ("", "S12"),
    "jungle": (gettext_lazy("jungle"), "S18"),
    "unarmed": (gettext_lazy("unarmed"), "S18"),
    "bare_hands": (gettext_lazy("bare hands"), "S39"),
    "junk": (gettext_lazy("throwing junk"), "S39"),
    "full_attack": (gettext_lazy("Full Attack"), "S41"),
    "full_defence": (gettext_lazy("Full Defence"), "S42"),
    "no_tool": (gettext_lazy("no tool"), "S19"),
    "rested": (gettext_lazy("a day of rest"), "S34"),
    "foul_world": (gettext_lazy("foul world"), "S34"),
    "hidden": (pgettext_lazy("modifier", "hidden"), "S6"),
    "only_six": (gettext_lazy("no bonus helps the unarmed"), "S39"),
    "ruling": (rulings.RULING, "S6"),
    "grant": ("", "S6"),
}


def title(roll: PoolView) -> str:
    words = ROLLED[roll.purpose]
    template = (roll.target_name and words.title_with_target) or words.title
    text = template % {"name": roll.name, "target_name": roll.target_name}
    return f"{text} — {roll.label}" if roll.label else text


def causes(roll: PoolView) -> list[Cause]:
    if roll.stat is None or roll.base is None:
        return [Cause(_("%(pip)s to each die") % {"pip": terms.shift(0, roll.pip)}, "S2")] if roll.pip else []
    found = [Cause(f"{terms.STATS[roll.stat]} {roll.base}", "S1")]
    for modifier in roll.modifiers:
        reason, rule = REASONS[modifier.reason]
        found.append(Cause(f"{modifier.name or reason} {terms.shift(modifier.dice, modifier.pip)}", rule))
    plain_sum = roll.base + sum(modifier.dice for modifier in roll.modifiers)
    if plain_sum != roll.pool:
        limit = _("never under %(dice)s") if plain_sum < roll.pool else _("never over %(dice)s")
        found.append(Cause(limit % {"dice": terms.dice(roll.pool)}, "S3"))
    if roll.treatment:
        found.append(Cause(_("treatment +%(successes)s") % {"successes": terms.successes(roll.treatment)}, "S20"))
    if isinstance(roll, RollView) and roll.bought:
        found.append(Cause(_("Luck +%(successes)s") % {"successes": terms.successes(roll.bought)}, "S7"))
    if isinstance(roll, RollView) and roll.by_order:
        found.append(Cause(_("no Luck, by standing orders"), "S7"))
    return found


def score(roll: RollView) -> str:
    if roll.successes is None:
        return terms.dice(roll.pool)
    count = roll.successes + roll.treatment
    if roll.difficulty is None:
        return terms.successes(count)
    return _("%(successes)s, difficulty %(difficulty)s") % {
        "successes": terms.successes(count),
        "difficulty": roll.difficulty,
    }


def die(roll: RollView, face: int) -> Die:
    if face >= roll.lowest_success:
        return Die(_("%(face)s, a success") % {"face": face}, f"face-{face} hit")
    return Die(str(face), f"face-{face}")


ROLLS = RollWording(RollView, title, str, die, score, causes, is_minor=lambda roll: roll.in_round)


def luck_spent(params: Json) -> Line:
    if params["effect"] == "reroll":
        return ROLLS.rerolled(params, _("%(name)s burns Luck to reroll") % params)
    return Line(_("%(name)s burns Luck for one more success") % params)


def tested(check: Json) -> str:
    difficulty = "" if check["difficulty"] is None else _("difficulty %(difficulty)s") % check
    return ", ".join(filter(None, [str(terms.STATS[check["stat"]]), difficulty]))


EVENTS: dict[str, Phrase] = {
    **rulings.events(lambda ruling: terms.shift(ruling["dice"], ruling["pip"]), tested),
    **ROLLS.events,
    "luck_spent": luck_spent,
    **{purpose: ROLLS.closed(words.result) for purpose, words in ROLLED.items()},
}
