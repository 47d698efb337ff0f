"""Subclasses that the settings name, where Django has no setting for the value itself."""

from django.contrib.messages.storage.cookie import CookieStorage
from django.forms.renderers import TemplatesSetting


class SiteFormRenderer(TemplatesSetting):
    """Gives `{{ form }}` and `{{ field.as_field_group }}` the site's markup."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class MessageStorage(CookieStorage):
    cookie_name = "basednd_messages"
