from django.urls import path

from sheets.svalker import views
from sheets.svalker.fight_page import fight_page

urlpatterns = [
    path("catalogue/", views.catalogue, name="catalogue"),
    path("characters/<slug:character>/actions/<slug:kind>/", views.actions, name="actions"),
    path("book/", views.book, name="book"),
    path("bestiary/", views.bestiary, name="bestiary"),
    path("fight/", fight_page, name="fight"),
    path("map/", views.map_page, name="map"),
    path("map.svg", views.map_picture, name="map_picture"),
]
