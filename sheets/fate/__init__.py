from sheets.fate import context, views
from sheets.fate.forms import characters, conflict, decisions, rolls, table
from sheets.fate.tags import fate_dice
from sheets.games import Pages

PAGES = Pages(
    forms=characters.FORMS | rolls.FORMS | decisions.FORMS | table.FORMS | conflict.FORMS,
    urls=views.urlpatterns,
    dice=lambda roll: fate_dice(roll["faces"]),
    table=context.table,
    sheet=context.sheet,
)
