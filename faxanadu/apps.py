from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FaxanaduConfig(AppConfig):
    name = "faxanadu"
    verbose_name = _("Faxanadu mantras")

    def ready(self) -> None:
        from faxanadu import saved_mantras
        from history import kinds

        kinds.register(
            kinds.Kind(
                key=saved_mantras.KIND,
                label=_("Mantra"),
                plural=_("Mantras"),
                detail_view="faxanadu:saved",
                export=saved_mantras.export_mantra,
            )
        )
