from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from basednd_common.core.text import readable_size
from basednd_site.accounts.models import ApiToken, User
from history.storage import stored_bytes

# allauth's copy of each user's address, which its module has just registered.
admin.site.unregister(EmailAddress)


class ApiTokenInline(admin.TabularInline[ApiToken, User]):
    """An admin may revoke a user's tokens, and can neither make nor read them."""

    model = ApiToken
    fields = readonly_fields = ("name", "ending", "created_at", "last_used_at")
    extra = max_num = 0


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_staff", "storage", "last_login"]
    search_fields = ["username", "email"]
    readonly_fields = ["date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "date_joined", "last_login"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).annotate(stored=stored_bytes())

    def get_inlines(
        self, request: HttpRequest, obj: User | None
    ) -> tuple[type[ApiTokenInline], ...]:
        return (ApiTokenInline,) if obj else ()

    @admin.display(description=_("storage"), ordering="stored")
    def storage(self, user: User) -> str:
        return readable_size(getattr(user, "stored", 0))
