"""A hunt's steps, and the teams that play it."""

import uuid
from collections.abc import Sequence

from django.db import models
from django.urls import reverse
from django.utils import timezone

from codec.models import StoredOptions
from history.models import TOKEN_LENGTH, Entry, ShareLink, new_token
from puzzles.clues import Clue
from puzzles.core import hunts
from puzzles.models import GUESS_LENGTH, Look, PuzzleTexts

KIND = "hunt"
MOST_STEPS = 30
MOST_TEAMS = 100
CLUE_LENGTH = 250
TEAM_NAME_LENGTH = 40


class Hunt(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="hunt")
    intro = models.TextField(blank=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return str(self.entry)

    def get_absolute_url(self) -> str:
        return self.entry.get_absolute_url()

    def start_path(self, link: ShareLink | None) -> str:
        """The page where teams start: the link's, or without one, the game master's trial."""
        return link.get_absolute_url() if link else reverse("hunts:trial", args=[self.entry.code])


class Step(PuzzleTexts, StoredOptions):
    """One puzzle of a hunt. It has its own copy of its scroll, and needs no entry in history."""

    # It is in the step's QR code, so it never changes.
    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    hunt = models.ForeignKey(Hunt, models.CASCADE, related_name="steps")
    position = models.PositiveSmallIntegerField()
    text = models.TextField(help_text="The clue as it was typed.")
    message = models.TextField(help_text="The clue as the scroll reads.")
    spells = models.TextField()
    look = models.CharField(max_length=20, choices=Look, default=Look.SCROLL)
    keyword_from_previous = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return f"step {self.code}"

    @property
    def answer(self) -> str:
        """The answer that is shown once the step is solved, and that the next may use."""
        return str(self.answers[0]) if self.answers else self.text

    @property
    def own_keyword(self) -> str:
        """`keyword` is what the scroll was written with, which a lock takes from another step."""
        return "" if self.keyword_from_previous else self.keyword

    @property
    def clue(self) -> Clue:
        return Clue(
            text=self.spells, data=self.message.encode(), options=self.options, look=self.look
        )


class Team(models.Model):
    """`token` is in the team's address. A team with no link is the game master's trial."""

    code = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    token = models.CharField(
        max_length=TOKEN_LENGTH, default=new_token, unique=True, editable=False
    )
    hunt = models.ForeignKey(Hunt, models.CASCADE, related_name="teams")
    link = models.ForeignKey(ShareLink, models.CASCADE, null=True, related_name="teams")
    name = models.CharField(max_length=TEAM_NAME_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)
    scroll_changed = models.BooleanField(
        default=False, help_text="An edit has given the team a scroll that it has not yet solved."
    )
    is_waiting = models.BooleanField(
        default=False, help_text="It had finished, and has not yet seen the step added since."
    )

    def __str__(self) -> str:
        return f"team {self.code}"

    def get_absolute_url(self) -> str:
        return f"{self.hunt.start_path(self.link)}team/{self.token}/"

    def progress_at(self, step: Step) -> "Progress":
        return self.progress.filter(step=step).first() or Progress(team=self, step=step)

    def standing(self, steps: Sequence[Step]) -> hunts.Standing[Step]:
        by_id = {step.pk: step for step in steps}
        records = {
            by_id[row.step_id]: hunts.Record(
                row.solved_at, row.hints_opened, row.wrong_answers, row.resumed_at
            )
            for row in self.progress.all()
            if row.step_id in by_id
        }
        ends = [self.link.revoked_at, self.link.expires_at] if self.link else []
        now = self.created_at if self.is_waiting else min(filter(None, [*ends, timezone.now()]))
        return hunts.standing(steps, records, self.created_at, now)


class Progress(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="progress")
    step = models.ForeignKey(Step, models.CASCADE, related_name="progress")
    solved_at = models.DateTimeField(null=True, blank=True)
    resumed_at = models.DateTimeField(null=True, blank=True)
    hints_opened = models.PositiveSmallIntegerField(default=0)
    hint_keys = models.JSONField(default=list)
    # Counted here, because only a team's latest misses are kept.
    wrong_answers = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "step"], name="progress_once")]

    def __str__(self) -> str:
        return f"progress {self.pk}"


class Miss(models.Model):
    """An answer that was not right."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="misses")
    step = models.ForeignKey(Step, models.CASCADE, related_name="misses")
    guess = models.CharField(max_length=GUESS_LENGTH, blank=True)
    browser = models.CharField(
        max_length=TOKEN_LENGTH, blank=True, help_text="A random id, for throttling."
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"miss {self.pk}"
