"""The template library `svalker`."""

from django import template

from sheets.svalker.tags import ahead, battle, chips, dice, ground, night, words

register = template.Library()
for module in (ahead, battle, chips, dice, ground, night, words):
    register.tags |= module.register.tags
    register.filters |= module.register.filters
