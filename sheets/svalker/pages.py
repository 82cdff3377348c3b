from sheets.games import Pages
from sheets.svalker import context, urls
from sheets.svalker.forms import bestiary, book, characters, end_of_day, fight, items, map_editor, orders, rooms, table

PAGES = Pages(
    forms=characters.FORMS
    | items.FORMS
    | table.FORMS
    | end_of_day.FORMS
    | map_editor.FORMS
    | bestiary.FORMS
    | book.FORMS
    | fight.FORMS
    | orders.FORMS
    | rooms.FORMS,
    urls=urls.urlpatterns,
    table=context.table,
    sheet=context.sheet,
    story=context.story,
)
