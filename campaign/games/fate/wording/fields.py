"""The names of a sheet's, a command's and the house rules' fields, for forms and for the log."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.games.fate.wording import terms
from campaign.games.fate.wording.terms import Names

LABELS: Names = {
    "magic": _("Magic"),
    "skill_slots": _("Skill slots"),
    "multi_target": _("An attack on several"),
    "advantage_ends_turn": _("Creating an advantage takes the turn"),
    "recovery": _("Long rests to heal"),
    "defence": _("Defend with"),
    "spend_stress": _("Spend stress"),
    "turn": _("Scene"),
    "turns": _("Scenes"),
    "aspects": _("Aspects"),
    "aspect": _("Aspect"),
    "stunts": _("Stunts"),
    "skill": _("Skill"),
    "tokens": _("Fate tokens"),
    "refresh": _("Refresh"),
    "mob": _("A mob"),
    "accepted": _("Accepted"),
    "bonus": _("Bonus to rolls"),
    "price": _("Price"),
    "harm": _("Harm"),
    "targets": _("Targets"),
    "zone": _("Zone"),
    "length": _("What kind"),
    "max_stress": _("Stress points"),
    "physical_stress": _("Physical stress"),
    "mental_stress": _("Mental stress"),
    "treated_with": _("Treated with"),
    "face": _("What the die shows"),
}

HINTS: Names = {
    "magic": _("Five more skills, which only those who have them on the sheet can roll."),
    "skill_slots": _("How many skills a sheet should have. One with more is flagged, not refused. Empty is no limit."),
    "multi_target": _("What each target has to defend against."),
    "advantage_ends_turn": _("Otherwise one attempt at an advantage may come before an attack."),
    "spend_stress": _("On a hit that stress alone can absorb. A consequence is never chosen for you."),
    "recovery": _("For a mild, a moderate and a severe consequence, once it is treated. Three numbers."),
    "aspects": _("One to a line. When one makes life harder, it earns a token."),
    "stunts": _("One to a line. Using one costs a token."),
    "refresh": _("A long rest brings the tokens up to this: 1 to 3."),
    "mob": _("It has no consequences and no tokens, and spends its stress unasked."),
}

CHOICES: dict[str, Names] = {
    "health": {
        "physical": _("Physical damage that it can take"),
        "mental": _("Mental damage that it can take"),
    },
    "status": terms.STATUSES,
    "multi_target": {"split": _("the attacker shares the total"), "full": _("each faces the whole total")},
    "reach": {"melee": _("hand to hand"), "ranged": _("from a distance")},
    "length": {"short": pgettext_lazy("rest", "short"), "long": pgettext_lazy("rest", "long")},
}
