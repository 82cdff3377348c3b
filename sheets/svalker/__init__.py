from sheets.pages import Pages
from sheets.svalker import (
    bestiary_forms,
    book_forms,
    character_forms,
    context,
    fight_forms,
    item_forms,
    map_forms,
    order_forms,
    table_forms,
    urls,
)
from sheets.svalker.tags.dice import dice_of

PAGES = Pages(
    forms=character_forms.FORMS
    | item_forms.FORMS
    | table_forms.FORMS
    | map_forms.FORMS
    | bestiary_forms.FORMS
    | book_forms.FORMS
    | fight_forms.FORMS
    | order_forms.FORMS,
    urls=urls.urlpatterns,
    dice=dice_of,
    table=context.table,
    sheet=context.sheet,
)
