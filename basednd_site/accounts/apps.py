from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "basednd_site.accounts"
