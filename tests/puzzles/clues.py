"""Saved scrolls that use the options for table puzzles."""

import codec
from codec.core.options import ScrollOptions
from codec.core.writing import Scroll
from codec.saving import save_scroll


def save_clue(user, message, lang="en", **options):
    """Return the entry of a newly saved scroll."""
    text = codec.encode(message.encode(), lang, seed=1, **options)
    reading = {name: options[name] for name in ("alphabet", "keyword") if name in options}
    scroll = Scroll(
        data=codec.decode(text, **reading),
        text=text,
        options=ScrollOptions.of({"lang": lang, **options}),
    )
    return save_scroll(user, scroll).entry
