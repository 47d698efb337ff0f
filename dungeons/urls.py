from django.urls import path, re_path

from dungeons.views import rolled, running, saved

app_name = "dungeons"
urlpatterns = [
    path("", rolled.index, name="index"),
    path("save/", rolled.save, name="save"),
    re_path(
        r"^(?P<name>download|players|log|(?:handout|worksheet|wandering)-[\w-]+)\Z",
        rolled.part,
        name="part",
    ),
    path("<uuid:code>/", saved.dungeon, name="saved"),
    path("<uuid:code>/run/", running.run, name="run"),
    path("<uuid:code>/areas/<slug:area_id>/", saved.edit_area, name="area"),
    path("<uuid:code>/edit/", saved.edit_dungeon, name="edit"),
    path("<uuid:code>/<slug:name>", saved.part, name="saved_part"),
]
