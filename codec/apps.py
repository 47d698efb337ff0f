from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _


class CodecConfig(AppConfig):
    name = "codec"
    verbose_name = _("History and sharing")

    def ready(self) -> None:
        from codec.history import keeping, kinds, scrolls
        from codec.sharing import puzzles
        from codec.sharing.scroll_modes import SCROLL_MODES

        kinds.register(
            kinds.Kind(
                key=scrolls.KIND,
                label=_("Scroll"),
                plural=_("Scrolls"),
                detail_view="history:scroll",
                export=scrolls.export_scroll,
                share_modes=SCROLL_MODES,
            )
        )
        user_logged_in.connect(keeping.adopt_held_scroll)
        pre_delete.connect(puzzles.await_answers, self.get_model("ShareLink"))
