"""Making, addressing and ending share links."""

from datetime import UTC, datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from basednd_common.addresses import public_url
from basednd_common.core.text import one_line
from history.entries import editing
from history.links.modes import all_options, mode_of, modes_of
from history.models import LABEL_LENGTH, Entry, ShareLink, ShareLinkQuerySet

LINKS_PER_ENTRY = 50
LINKS_PER_USER = 2000

_EDITABLE = ("label", "expires_at", "show_title", "show_filename")


class LinkError(ValueError):
    """A link that cannot be made or changed. `field` names the option at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


def create_link(
    entry: Entry,
    mode: str | None = None,
    *,
    expires_at: datetime | None = None,
    label: str = "",
    show_title: bool = False,
    show_filename: bool = False,
    **options: Any,
) -> ShareLink:
    """Share an entry, by default in the first mode of its kind. Raises LinkError.

    `options` are the mode's own, such as a puzzle's hints.
    """
    link = ShareLink(
        entry=entry,
        mode=_mode_key(entry, mode),
        expires_at=_expiry(expires_at),
        label=checked_line(label, LABEL_LENGTH, "label"),
        show_title=show_title,
        show_filename=show_filename,
    )
    with editing(entry):
        _make_room(ShareLink.objects.filter(entry=entry), LINKS_PER_ENTRY)
        _make_room(ShareLink.objects.filter(entry__owner=entry.owner_id), LINKS_PER_USER)
        link.save()
        _save_options(link, options)
    return link


def update_link(link: ShareLink, **changes: Any) -> None:
    """Change the given arguments of `create_link`, but never the address. Raises LinkError."""
    if "label" in changes:
        changes["label"] = checked_line(changes["label"], LABEL_LENGTH, "label")
    if "expires_at" in changes:
        changes["expires_at"] = _expiry(changes["expires_at"])
    columns = {name: changes[name] for name in _EDITABLE if name in changes}
    with editing(link.entry):
        # An expired link may have been cleared since it was loaded.
        get_object_or_404(ShareLink.objects.select_for_update(), pk=link.pk)
        ShareLink.objects.filter(pk=link.pk).update(**columns)
        _save_options(link, changes)
        link.refresh_from_db(fields=_EDITABLE)


def revoke_link(link: ShareLink) -> None:
    ShareLink.objects.filter(pk=link.pk, revoked_at=None).update(revoked_at=timezone.now())


def clear_dead_links() -> int:
    """Delete expired and revoked links, and return how many links."""
    return ShareLink.objects.dead().delete()[1].get(ShareLink._meta.label, 0)


def link_url(request: HttpRequest, link: ShareLink) -> str:
    return public_url(request, link.get_absolute_url())


def loopback_warning(url: str) -> str:
    """Return a warning if only the site's own computer can open `url`, and otherwise nothing."""
    host = urlsplit(url).hostname or ""
    try:
        is_local = ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        is_local = host.rstrip(".").rpartition(".")[2] == "localhost"
    if not is_local:
        return ""
    return _(
        "Players cannot open this link or its QR code: %(host)s means only the computer that runs "
        "this site. Whoever runs it must set BASEDND_URL to an address that players can reach."
    ) % {"host": host}


def check_length(text: str, length: int, field: str) -> None:
    if len(text) > length:
        raise LinkError(_("The limit is %(length)d characters.") % {"length": length}, field)


def checked_line(text: str, length: int, field: str) -> str:
    check_length(text.strip(), length, field)
    return one_line(text, length)


def _save_options(link: ShareLink, given: dict[str, Any]) -> None:
    for options in all_options():
        if options is mode_of(link).options:
            options.save(link, given)
            continue
        for name, field in options.schema.model_fields.items():
            if given.get(name, field.default) != field.default:
                raise LinkError(str(options.wrong_mode), name)


def _mode_key(entry: Entry, mode: str | None) -> str:
    keys = [known.key for known in modes_of(entry)]
    if not keys:
        raise LinkError(_("This kind of entry cannot be shared."))
    if mode and mode not in keys:
        raise LinkError(_("The mode must be one of: %(keys)s.") % {"keys": ", ".join(keys)}, "mode")
    return mode or keys[0]


def _expiry(moment: datetime | None) -> datetime | None:
    if moment is None:
        return None
    if timezone.is_naive(moment):
        moment = moment.replace(tzinfo=UTC)
    if moment <= timezone.now():
        raise LinkError(_("The expiry must be in the future."), "expires_at")
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise LinkError(_("The expiry must be before the year 10000."), "expires_at") from None


def _make_room(links: ShareLinkQuerySet, limit: int) -> None:
    """Keep `links` under `limit`, by deleting the oldest dead link if need be."""
    if links.count() < limit:
        return
    oldest = links.dead().order_by("id").first()
    if oldest is None:
        raise LinkError(
            _(
                "The limit is %(entry)d live links for one entry and %(user)d in all. "
                "Revoke one to make another."
            )
            % {"entry": LINKS_PER_ENTRY, "user": LINKS_PER_USER}
        )
    oldest.delete()
