from django.apps import AppConfig
from django.db import DEFAULT_DB_ALIAS
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from basednd_common.database import has_unapplied_migrations


class TranslationsConfig(AppConfig):
    name = "translations"
    verbose_name = _("Spell catalogue")

    def ready(self) -> None:
        post_migrate.connect(_fill_tables, sender=self)


def _fill_tables(sender: AppConfig, using: str, **details: object) -> None:
    from django.contrib.auth.management import create_permissions

    from translations.permissions import create_groups
    from translations.services.revisions import load_bundled

    # `flush` sends this signal too, without a plan. `migrate` may have stopped part of the way.
    if using != DEFAULT_DB_ALIAS or ("plan" in details and has_unapplied_migrations()):
        return
    # Django's own receiver may not have run yet.
    create_permissions(sender, verbosity=0)
    create_groups()
    load_bundled()
