from django.urls import path

from faxanadu import views

app_name = "faxanadu"
urlpatterns = [
    path("", views.index, name="index"),
    path("build/", views.build, name="build"),
    path("live/", views.live, name="live"),
    path("save/", views.save, name="save"),
    path("saved/<uuid:code>/", views.saved, name="saved"),
]
