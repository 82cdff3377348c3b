"""The template library `svalker`."""

from django import template

from sheets.svalker.tags import battle, chips, dice, ground, night, words

register = template.Library()
for part in (battle.register, chips.register, dice.register, ground.register, night.register, words.register):
    register.tags |= part.tags
    register.filters |= part.filters
