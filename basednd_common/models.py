"""Short-lived records of submitted forms."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone


class Submission(models.Model):
    """A form that is being handled or, once it has a `location`, was answered with a redirect."""

    digest = models.CharField(max_length=64, unique=True)
    location = models.TextField(blank=True)
    cookies = models.TextField(blank=True)
    updated_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        # The few rows that still have cookies, which every form looks for.
        indexes = [
            models.Index(fields=["updated_at"], condition=~Q(cookies=""), name="submission_cookies")
        ]

    def __str__(self) -> str:
        return f"submission {self.pk}"


class HeldForm(models.Model):
    """A form that waits for its sender to sign in. `key` is the cookie of their browser."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    key = models.CharField(max_length=32, default="")
    # JSON as text, because PostgreSQL's JSON type refuses NUL.
    content = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"held form {self.pk}"
