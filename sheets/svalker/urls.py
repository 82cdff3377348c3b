from django.urls import path

from sheets.svalker.views import actions, ahead, lists, map
from sheets.svalker.views.fight import fight_page

urlpatterns = [
    path("catalogue/", lists.catalogue, name="catalogue"),
    path("characters/<slug:character>/actions/<slug:kind>/", actions.actions, name="actions"),
    path("book/", lists.book, name="book"),
    path("bestiary/", lists.bestiary, name="bestiary"),
    path("fight/", fight_page, name="fight"),
    path("ahead/fight/", ahead.fight_ahead, name="fight_ahead"),
    path("ahead/week/", ahead.week_ahead, name="week_ahead"),
    path("map/", map.map_page, name="map"),
    path("map.svg", map.map_picture, name="map_picture"),
]
