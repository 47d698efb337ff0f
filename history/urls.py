from django.urls import path

from history import views

app_name = "history"
urlpatterns = [
    path("history/", views.index, name="index"),
    path("history/delete/", views.delete_selected, name="delete_selected"),
    path("history/delete-all/", views.delete_matching, name="delete_matching"),
    path("history/<uuid:code>/rename/", views.rename, name="rename"),
]
