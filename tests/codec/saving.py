"""Saved scrolls and links, for tests."""

import html
import re

from django.utils.html import strip_tags

import codec
from codec.core.options import ScrollOptions
from codec.core.writing import Scroll
from codec.saving import save_scroll
from history.links.services import create_link

MESSAGE = "The xorn guards the vault"
ALL_BYTES = bytes(range(256))


def save(user, message=MESSAGE, lang="en", **details):
    """Return the entry of a newly saved scroll."""
    data = message.encode() if isinstance(message, str) else message
    options = ScrollOptions(lang)
    scroll = Scroll(data=data, text=codec.encode(data, lang, seed=1), options=options, **details)
    return save_scroll(user, scroll).entry


def share(entry, mode=None, **options):
    """Return the path of a new link."""
    return create_link(entry, mode, **options).get_absolute_url()


def shown_scroll(response):
    return html.unescape(
        strip_tags(re.search(r'class="scroll-text[^>]*>(.*?)</div>', response.text, re.S)[1])
    )
