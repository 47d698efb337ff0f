from django.urls import URLPattern

app_name = "codec"
urlpatterns: list[URLPattern] = []
