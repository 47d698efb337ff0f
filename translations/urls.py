from django.urls import path

from translations import views

app_name = "translations"
urlpatterns = [
    path("", views.spell_list, name="index"),
    # No spell's key has a hyphen.
    path("my-suggestions/", views.own_suggestions, name="suggestions"),
    path("<str:key>/", views.spell_detail, name="spell"),
]
