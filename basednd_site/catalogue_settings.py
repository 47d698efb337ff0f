"""Settings for `encode` and `decode`, which start sooner without the apps that they never use."""

from basednd_site.settings import *  # noqa: F403

# The catalogue, and the users whom its history names.
INSTALLED_APPS = [
    "translations",
    "basednd_site.accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "allauth",
    "allauth.account",
]
