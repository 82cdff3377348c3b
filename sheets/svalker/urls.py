from django.urls import path

from sheets.svalker.views import actions, lists, map
from sheets.svalker.views.fight import fight_page

urlpatterns = [
    path("catalogue/", lists.catalogue, name="catalogue"),
    path("characters/<slug:character>/actions/<slug:kind>/", actions.actions, name="actions"),
    path("book/", lists.book, name="book"),
    path("bestiary/", lists.bestiary, name="bestiary"),
    path("fight/", fight_page, name="fight"),
    path("map/", map.map_page, name="map"),
    path("map.svg", map.map_picture, name="map_picture"),
]
