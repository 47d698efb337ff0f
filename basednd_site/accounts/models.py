import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import OperationalError, models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Lets people, secret scanners and our log filter recognise a token.
TOKEN_PREFIX = "bdnd_"
# Noting every use would turn each read of the API into a write.
_USE_NOTED_EVERY = timedelta(minutes=10)


class User(AbstractUser):
    """Our own model from the first migration, since Django cannot swap it later."""

    def save(self, **options: Any) -> None:
        # allauth looks addresses up in lower case.
        self.email = self.email.lower()
        super().save(**options)
        if "email" in (options.get("update_fields") or ["email"]):
            # allauth keeps a copy, through which a former address could still reset the password.
            EmailAddress.objects.filter(user=self).exclude(email=self.email).delete()


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so they need no salt and no slow hash.
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, user: User, name: str) -> str:
        """Store a new token and return its secret, which is not kept, or raise ValueError."""
        if self.filter(user=user).count() >= settings.BASEDND_MAX_TOKENS:
            message = _("The limit is %s tokens for one user. Revoke one to make another.")
            raise ValueError(message % settings.BASEDND_MAX_TOKENS)
        secret = TOKEN_PREFIX + secrets.token_urlsafe(32)
        self.create(user=user, name=name, digest=_digest(secret), ending=secret[-4:])
        return secret

    def authenticate(self, secret: str) -> User | None:
        """Return the active user who holds this secret, and note the use."""
        try:
            token = self.select_related("user").get(digest=_digest(secret), user__is_active=True)
        except ApiToken.DoesNotExist:
            return None
        now = timezone.now()
        if not token.last_used_at or now - token.last_used_at > _USE_NOTED_EVERY:
            # Reading goes on when the disk is full.
            with suppress(OperationalError):
                self.filter(pk=token.pk).update(last_used_at=now)
        return token.user


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(_("ends in"), max_length=4, editable=False)
    created_at = models.DateTimeField(_("made"), default=timezone.now, editable=False)
    last_used_at = models.DateTimeField(_("last used"), null=True, editable=False)

    objects = ApiTokenManager()

    class Meta:
        ordering = ["-created_at"]
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name
