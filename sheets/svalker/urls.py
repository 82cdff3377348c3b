from django.urls import path

from sheets.svalker.views import map
from sheets.svalker.views.fight import fight_page

urlpatterns = [
    path("catalogue/", map.catalogue, name="catalogue"),
    path("characters/<slug:character>/actions/<slug:kind>/", map.actions, name="actions"),
    path("book/", map.book, name="book"),
    path("bestiary/", map.bestiary, name="bestiary"),
    path("fight/", fight_page, name="fight"),
    path("map/", map.map_page, name="map"),
    path("map.svg", map.map_picture, name="map_picture"),
]
