from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from history.models import ShareLink

PLAYER_LENGTH = 60
GUESS_LENGTH = 200
# Anyone with the link can add attempts, so only the first solves and the last misses are kept.
SOLVES_KEPT = 100
MISSES_KEPT = 100


class Worksheet(models.TextChoices):
    """When players get the worksheet."""

    AT_ONCE = "now", _("At once")
    HINT = "hint", _("As the last hint")
    NEVER = "never", _("Never")


class Look(models.TextChoices):
    """How a scroll's spells are shown."""

    SCROLL = "scroll", _("Parchment")
    LEDGER = "ledger", _("Ledger")
    DIARY = "diary", _("Diary")


class PuzzleTexts(models.Model):
    """What a game master writes for a puzzle. With no `answers`, the answer is the message."""

    intro = models.TextField(blank=True)
    answers = models.JSONField(default=list, blank=True)
    method_hints = models.BooleanField(default=False)
    hints = models.JSONField(default=list, blank=True)
    reward = models.TextField(blank=True)
    worksheet = models.CharField(max_length=5, choices=Worksheet, default=Worksheet.AT_ONCE)

    class Meta:
        abstract = True


class Puzzle(PuzzleTexts):
    """The settings and counts of a link in the `puzzle` mode."""

    link = models.OneToOneField(ShareLink, models.CASCADE, primary_key=True, related_name="puzzle")
    attempt_count = models.PositiveBigIntegerField(default=0)
    solve_count = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"puzzle {self.pk}"

    def solves(self) -> "models.QuerySet[Attempt]":
        return self.attempts.filter(is_correct=True).order_by("id")

    def misses(self) -> "models.QuerySet[Attempt]":
        """The latest wrong answers, newest first."""
        return self.attempts.filter(is_correct=False).order_by("-id")[:MISSES_KEPT]


class Attempt(models.Model):
    """A player's answer to a puzzle."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    player = models.CharField(max_length=PLAYER_LENGTH, blank=True)
    guess = models.CharField(max_length=GUESS_LENGTH, blank=True)
    is_correct = models.BooleanField()
    hints_opened = models.PositiveSmallIntegerField(default=0)
    client = models.CharField(
        max_length=16, help_text="A keyed digest of the address, for throttling."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"attempt {self.pk}"


@receiver(pre_delete, sender=Puzzle)
def _lock_before_deleting(instance: Puzzle, **_signal: object) -> None:
    """Take the lock of `try_answer`, so that no attempt is added to a puzzle being deleted."""
    Puzzle.objects.select_for_update().filter(pk=instance.pk).exists()
