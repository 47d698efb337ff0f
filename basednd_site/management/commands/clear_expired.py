from typing import Any

from django.contrib.sessions.models import Session
from django.utils import timezone

from basednd_common.commands import ToolCommand
from basednd_common.submissions.once import clear_submissions
from basednd_common.submissions.resending import clear_held_forms
from codec.holding import clear_held_scrolls


class Command(ToolCommand):
    help = "Delete expired sign-ins, old records of forms, and visitors' unclaimed scrolls."

    def handle(self, **options: Any) -> None:
        clear_submissions()
        clear_held_forms()
        sign_ins, _ = Session.objects.filter(expire_date__lt=timezone.now()).delete()
        self.stdout.write(
            f"Deleted sign-ins: {sign_ins}, visitors' scrolls: {clear_held_scrolls()}."
        )
