from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class CodecConfig(AppConfig):
    name = "codec"
    verbose_name = _("Scrolls")

    def ready(self) -> None:
        from codec import holding, saving
        from codec.models import ScrollBody
        from history import kinds

        kinds.register(
            kinds.Kind(
                key=saving.KIND,
                label=_("Scroll"),
                plural=_("Scrolls"),
                detail_view="codec:saved",
                export=saving.export_scroll,
                filters=tuple(
                    (origin, label, Q(saved_scroll__origin=origin))
                    for origin, label in ScrollBody.Origin.choices
                ),
            )
        )
        user_logged_in.connect(holding.offer_on_sign_in)
        user_logged_out.connect(holding.discard_on_sign_out)
