from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DungeonsConfig(AppConfig):
    name = "dungeons"
    verbose_name = _("Dungeons")

    def ready(self) -> None:
        from dungeons import services
        from dungeons.views import shared
        from history import kinds
        from history.links import modes

        kinds.register(
            kinds.Kind(
                key=services.KIND,
                label=_("Dungeon"),
                plural=_("Dungeons"),
                detail_view="dungeons:saved",
                export=services.exported_files,
            )
        )
        modes.register(services.KIND, *shared.MODES)
