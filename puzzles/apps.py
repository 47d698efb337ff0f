from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PuzzlesConfig(AppConfig):
    name = "puzzles"
    verbose_name = _("Puzzles")

    def ready(self) -> None:
        from codec.saving import KIND
        from history.links import modes
        from history.storage import counted_tables
        from puzzles.models import Attempt, Puzzle
        from puzzles.share_modes import SCROLL_MODES

        modes.register(KIND, *SCROLL_MODES)
        counted_tables.update({Puzzle: "link__entry", Attempt: "puzzle__link__entry"})
