from django.urls import path, re_path

from history.links import public, views
from history.models import TOKEN_LENGTH

_TOKEN = f"(?P<token>[A-Za-z0-9]{{{TOKEN_LENGTH}}})"

app_name = "sharing"
urlpatterns = [
    re_path(rf"^s/{_TOKEN}/\Z", public.page, name="page"),
    re_path(rf"^s/{_TOKEN}/(?P<name>[A-Za-z0-9][\w./-]*)\Z", public.page, name="part"),
    re_path(rf"^s/{_TOKEN}(?![A-Za-z0-9])", public.trim_address),
    re_path(r"^s/", public.not_found),
    path("history/<uuid:code>/share/", views.share, name="share"),
    path("links/<uuid:code>/", views.link, name="link"),
    path("links/<uuid:code>/edit/", views.edit, name="edit"),
    path("links/<uuid:code>/qr.png", views.qr_code, name="qr"),
    path("links/<uuid:code>/revoke/", views.revoke, name="revoke"),
    path("links/<uuid:code>/delete/", views.delete, name="delete"),
]
