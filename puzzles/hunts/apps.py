from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class HuntsConfig(AppConfig):
    name = "puzzles.hunts"
    verbose_name = _("Hunts")

    def ready(self) -> None:
        from history import kinds
        from history.links import modes
        from history.storage import counted_tables
        from puzzles.hunts.models import KIND, Miss, Progress, Team
        from puzzles.hunts.reports import export_hunt
        from puzzles.hunts.views.players import through_link

        counted_tables.update(
            {Team: "hunt__entry", Progress: "team__hunt__entry", Miss: "team__hunt__entry"}
        )
        kinds.register(
            kinds.Kind(
                key=KIND,
                label=_("Hunt"),
                plural=_("Hunts"),
                detail_view="hunts:detail",
                export=export_hunt,
            )
        )
        modes.register(
            KIND,
            modes.ShareMode(
                key="hunt",
                label=_("Hunt"),
                description=_("Players form teams and solve the steps in order."),
                page=through_link,
                part=through_link,
                takes_posts=True,
                panel_template="hunts/_link_panel.html",
            ),
        )
