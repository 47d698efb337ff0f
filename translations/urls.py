from django.urls import path

from translations import views

app_name = "translations"
urlpatterns = [
    path("", views.spell_list, name="index"),
    path("<str:key>/", views.spell_detail, name="spell"),
]
