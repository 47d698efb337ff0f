from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.i18n import set_language

from basednd_common.submissions.once import repeatable
from basednd_common.submissions.resending import resend
from basednd_site.api.root import api
from basednd_site.refusals import too_many_attempts
from codec.admin import language_trial

handler429 = too_many_attempts

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("history.links.urls")),
    path("", include("codec.urls")),
    path("", include("history.urls")),
    path("", include("puzzles.props.views")),
    path("hunts/", include("puzzles.hunts.urls")),
    path("spells/", include("translations.urls")),
    path("faxanadu/", include("faxanadu.urls")),
    path("dungeons/", include("dungeons.urls")),
    path("language/", repeatable(csrf_exempt(set_language)), name="set_language"),
    path("accounts/", include("basednd_site.accounts.urls")),
    path("resend/<uuid:code>/", resend, name="resend"),
    # The admin's own form would get round allauth's lockout.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/translations/language/<str:code>/try/", language_trial, name="language_trial"),
    path("admin/", admin.site.urls),
]
