"""The messages for Fate's refusals."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.games.fate.wording import terms
from campaign.wording.lines import Phrase


def of_skill(text: StrOrPromise) -> Phrase:
    return lambda params: text % (params | {"skill": terms.skill(params["skill"])})


SLOT_TAKEN = _("The slot for a %(slot)s consequence is already taken.")

REFUSALS: dict[str, Phrase] = {
    "no_such_skill": _("There is no skill called “%(skill)s”."),
    "no_such_skill.magic_off": of_skill(_("%(skill)s is magic, which is off in this campaign.")),
    "no_such_skill.not_learned": of_skill(_("%(skill)s is magic, and %(name)s does not have it on the sheet.")),
    "no_such_track": _("There is no stress track called “%(track)s”."),
    "no_such_zone": _("There is no zone called “%(zone)s”."),
    "cannot_act.taken_out": _("%(name)s is taken out."),
    "no_tokens": _("%(name)s has no fate tokens left."),
    "not_holder": _("%(name)s does not hold the advantage “%(advantage)s”."),
    "bad_shares": _("Shares are 0 or more, and must add up to the total, which is %(total)s."),
    "bad_shares.stranger": _("Only the attack's own targets can have shares."),
    "bad_shares.not_shared": _("This roll's total is not shared."),
    "roll_open.treatment": _("A roll to treat that consequence is already waiting."),
    "no_conflict": _("That needs a conflict, and there is none."),
    "not_in_conflict": _("%(name)s is not in the conflict."),
    "conflict_on.another": _("A conflict is already on. Add to it, or end it first."),
    "conflict_on.treat": _("Nobody is treated in a conflict."),
    "conflict_on.rest": _("Nobody rests while a conflict is on."),
    "conflict_on.scene": _("The scene cannot end while a conflict is on."),
    "not_your_turn": _("It is somebody else's turn: %(name)s has it."),
    "not_your_turn.prepared": _("%(name)s has tried for an advantage, and can now only attack or pass."),
    "not_your_turn.acted": _("%(name)s has used this turn, and the action is being settled."),
    "unsettled": _("The turn cannot pass while an action is being settled."),
    "out_of_reach.melee": _("%(name)s is in another zone (%(zone)s), out of reach of a blow."),
    "out_of_reach.ranged": _("%(name)s is out of reach: there is no line of fire from “%(start)s” to “%(zone)s”."),
    "no_way": _("There is no way from “%(start)s” to “%(zone)s”."),
    "no_way.no_zone": _("There is no zone called “%(zone)s”."),
    "no_way.there": _("%(name)s is already there."),
    "bad_link": _("The link from “%(start)s” to “%(zone)s” leads nowhere, or is given twice."),
    "zone_occupied": _("Somebody stands in “%(zone)s”: %(names)s. Keep that zone, or say where they go."),
    "nothing_to_defend": _("%(name)s has nothing to defend against."),
    "nothing_to_absorb": _("%(name)s has no damage to absorb."),
    "stale.blow": _("That blow is dealt with, and another one waits. Reload the page."),
    "not_enough": _("That absorbs only %(covered)s, and the damage is %(damage)s."),
    "not_enough.stress": _("There is not that much stress to spend: %(left)s left."),
    "not_enough.items": _("The pack holds only %(has)s of “%(item)s”."),
    "slot_taken": lambda params: SLOT_TAKEN % {"slot": terms.SEVERITIES[params["severity"]]},
    "no_verdict": _("%(name)s is not waiting for a verdict."),
    "no_verdict.not_theirs": _("The verdict lies with whoever struck the blow: %(name)s."),
    "dies_and_recovers": _("A character cannot both die and get up."),
    "server_rolls": _("In this campaign the server rolls the dice."),
    "permanent": _("An extreme consequence never heals."),
    "no_consequence": _("%(name)s has no such consequence."),
    "already_treated": _("That consequence is treated, and needs only long rests."),
    "already_treated.failed": _("The last treatment failed. Try again after a long rest."),
    "no_compel": _("%(name)s has no compel to answer."),
    "already_accepted": _("%(name)s is already accepted."),
    "not_enough.refresh": _("More tokens have been spent than that refresh would give."),
    "forbidden.unknown_wounds": _("Only the GM knows that character's wounds. Ask the GM to make this roll for you."),
    "forbidden.accepted": _("The GM has accepted this sheet, so its numbers are the GM's to change."),
    "stress_points": _("A player character has 2 or 3 stress points of each kind."),
    "stress_over_maximum": _("Stress cannot be above the maximum, which is %(maximum)s."),
    "nothing_heals": _("Only a consequence that is there, and is not extreme, can be healing."),
    "mob_is_the_gms": _("Only a GM character can be a mob."),
    "mob_has_no_slots": _("A mob cannot have consequences."),
    "name_taken.skill": _("There already is a skill called “%(name)s”."),
    "name_taken.track": _("There already is a stress track called “%(name)s”."),
    "name_taken.zone": _("Two zones are called “%(name)s”."),
    "too_many.skills": _("The GM can add at most %(most)s skills."),
    "too_many.tracks": _("The GM can add at most %(most)s stress tracks."),
    "built_in": _("That is a part of the rules, and cannot be removed."),
    "in_use": _("“%(name)s” is in use: by a roll, a link between zones, or a stress track."),
    "not_found.advantage": _("That advantage is gone."),
    "not_found.stunt": _("The sheet has no such stunt."),
    "not_found.mob": _("There is no such kind of mob."),
}
