from sheets.fate import context, views
from sheets.fate.forms import characters, conflict, decisions, rolls, table
from sheets.games import Pages

PAGES = Pages(
    forms=characters.FORMS | rolls.FORMS | decisions.FORMS | table.FORMS | conflict.FORMS,
    urls=views.urlpatterns,
    table=context.table,
    sheet=context.sheet,
    story=context.story,
)
