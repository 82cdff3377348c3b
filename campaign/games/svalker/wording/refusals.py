"""The messages for Svalker's refusals."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.games.svalker.wording.terms import ARCHETYPES
from campaign.wording.lines import Phrase
from rules.core.schema import Json


def archetype_taken(params: Json) -> str:
    named = params | {"archetype": ARCHETYPES[params["archetype"]]}
    return gettext("The party's %(archetype)s one is already %(name)s.") % named


REFUSALS: dict[str, Phrase] = {
    "no_actions_left": _("%(name)s has no actions left today."),
    "cannot_act.dying": _("%(name)s is dying, and needs at least 1 HP to do anything."),
    "cannot_act.deaths_door": _("%(name)s is at death's door, and can only sleep or rest."),
    "bad_order": _("An order lacks these fields, or should not have them: %(names)s."),
    "fight_on.week": _("A fight is on. Look a week ahead once it is over."),
    "stale.declared": _("%(name)s has declared a move meanwhile."),
    "no_luck": _("%(name)s has no Luck left."),
    "roll_open.night": _("%(name)s must first decide on last night's roll, as more hangs on it."),
    "wrong_item.equip": _("Only weapons and clothing can be equipped, and “%(item)s” is neither."),
    "wrong_item.unequip": _("“%(item)s” is not equipped."),
    "wrong_item.eat": _("“%(item)s” is not food."),
    "wrong_item.use": _("“%(item)s” neither heals nor cures."),
    "not_enough": _("The pack holds only %(has)s of “%(item)s”."),
    "not_hidden": _("%(name)s is not hiding."),
    "not_dying": _("%(name)s is not dying."),
    "archetype_taken": archetype_taken,
    "party_full": _("All three archetypes are taken. Ask the GM to admit another character."),
    "max_hp_is_strength": _("A svalker's maximum HP is its Strength. Only enemies have one of their own."),
    "hp_over_maximum": _("HP cannot be above the maximum, which is %(maximum)s."),
    "status_against_hp": _("A character is up with 1 HP or more, and dying or dead with 0."),
    "no_dying_clock": _("Only a dying member of the party has days left to live."),
    "no_actions_left.too_few": _("Too few actions: this takes %(cost)s, and %(name)s has %(left)s left."),
    "off_map": _("%(square)s is off the map."),
    "not_open": _("%(square)s is unknown. It has to be scouted, from a square beside it."),
    "not_open.underfoot": _("%(name)s is lost in the fog: the square underfoot is unknown."),
    "not_unknown": _("%(square)s is already known, and can simply be travelled to."),
    "too_far": _("%(square)s is too far: the way is %(steps)s squares long, and Speed is %(speed)s."),
    "too_far.no_way": _("There is no way to %(square)s through known squares."),
    "too_far.scout": _("%(square)s is too far: only a square that shares a side with one's own can be scouted."),
    "already_there": _("%(name)s is already there."),
    "overloaded": _(
        "%(name)s carries too much to go anywhere (%(load)s of %(capacity)s). Drop or hand over something."
    ),
    "not_here": _("%(name)s is not on the same square."),
    "not_here.no_square": _("%(name)s is not on the map yet."),
    "not_here.item": _("“%(item)s” lies on another square."),
    "not_here.resource": _("%(square)s does not yield “%(resource)s”."),
    "unidentified": _("“%(item)s” has to be identified first."),
    "disguise_without_number": _(
        "Say how many successes identify it, or clear what it looks like until then. "
        "Without the number, the players would see its true name."
    ),
    "wrong_item.identify": _("“%(item)s” is no mystery."),
    "missing_resources": lambda params: (
        gettext("The pack is short of: %(resources)s.")
        % {"resources": ", ".join(f"{name} ×{amount}" for name, amount in params["resources"])}
    ),
    "missing_building": lambda params: (
        gettext("This must stand here first: %(buildings)s.") % {"buildings": ", ".join(params["buildings"])}
    ),
    "map_too_large": _("The map would be %(width)s × %(height)s, and can be at most %(most)s × %(most)s."),
    "map_exists": _("There is a map already. Erase it, or undo its making, to start another."),
    "known_to_all": _("Everybody knows %(square)s, so it cannot be hidden from one room alone."),
    "no_map": _("There is no map yet."),
    "occupied": _("%(name)s stands on %(square)s, and has to be moved first."),
    "not_found.pile_item": _("That item is not on the ground any more."),
    "not_found.recipe": _("There is no such recipe."),
    "not_found.action": _("There is no such action."),
    "not_found.thing": _("That is not on the square any more."),
    "not_found.catalogue_item": _("The catalogue has no such item."),
}
