from sheets.fate import character_forms, conflict_forms, context, decision_forms, roll_forms, table_forms, views
from sheets.fate.tags import fate_dice
from sheets.pages import Pages

PAGES = Pages(
    forms=character_forms.FORMS | roll_forms.FORMS | decision_forms.FORMS | table_forms.FORMS | conflict_forms.FORMS,
    urls=views.urlpatterns,
    dice=lambda roll: fate_dice(roll["faces"]),
    table=context.table,
    sheet=context.sheet,
)
