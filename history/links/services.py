"""Making, addressing and ending share links."""

from datetime import UTC, datetime
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from basednd_common.addresses import public_url
from basednd_common.core.text import one_line
from history.entries import editing, editing_links
from history.links.modes import mode_of, modes_of
from history.models import LABEL_LENGTH, Entry, ShareLink, ShareLinkQuerySet

LINKS_PER_ENTRY = 50
LINKS_PER_USER = 2000

COLUMNS = ("label", "expires_at", "show_title", "show_filename", "look")


def create_link(entry: Entry, mode: str | None = None, **values: Any) -> ShareLink:
    """Share an entry, by default in the first mode of its kind.

    `values` may give any of `COLUMNS`, and the fields of the mode's form.
    Raises ValidationError or StorageFullError.
    """
    link = ShareLink(entry=entry, mode=_mode_key(entry, mode), **_checked_columns(values))
    with editing_links(entry):
        _check_count(ShareLink.objects.filter(entry=entry), LINKS_PER_ENTRY)
        _check_count(ShareLink.objects.filter(entry__owner=entry.owner_id), LINKS_PER_USER)
        link.save()
        mode_of(link).form.save_values(link, values)
    return link


def update_link(link: ShareLink, **values: Any) -> ShareLink:
    """Change those `values` of `create_link` that are given. Raises as that does."""
    with editing_links(link.entry):
        # It may have been deleted since it was loaded.
        get_object_or_404(ShareLink.objects.select_for_update(), pk=link.pk)
        ShareLink.objects.filter(pk=link.pk).update(**_checked_columns(values))
        mode_of(link).form.save_values(link, values)
        link.refresh_from_db(fields=COLUMNS)
    return link


def revoke_link(link: ShareLink) -> None:
    ShareLink.objects.filter(pk=link.pk, revoked_at=None).update(revoked_at=timezone.now())


def delete_dead_link(link: ShareLink) -> bool:
    """Delete a link with its players' results, unless it is live. Return whether it was deleted."""
    with editing(link.entry):
        links = ShareLink.objects.filter(pk=link.pk)
        return not links.live().exists() and bool(links.delete()[0])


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
        "this site. To let in phones on its Wi-Fi, start the site again with --lan (on Windows, "
        "double-click lan.cmd in the script folder). On a server, set BASEDND_URL."
    ) % {"host": host}


def check_length(text: str, length: int, field: str) -> None:
    if len(text) > length:
        raise ValidationError(
            {field: _("The limit is %(length)d characters.") % {"length": length}}
        )


def checked_line(text: str, length: int, field: str) -> str:
    check_length(text.strip(), length, field)
    return one_line(text, length)


def _checked_columns(values: dict[str, Any]) -> dict[str, Any]:
    columns = {name: values[name] for name in COLUMNS if name in values}
    if "label" in columns:
        columns["label"] = checked_line(columns["label"], LABEL_LENGTH, "label")
    if columns.get("expires_at"):
        columns["expires_at"] = _expiry(columns["expires_at"])
    return columns


def _mode_key(entry: Entry, mode: str | None) -> str:
    keys = list(modes_of(entry))
    if mode and mode not in keys:
        problem = _("The mode must be one of: %(keys)s.") % {"keys": ", ".join(keys)}
        raise ValidationError({"mode": problem})
    return mode or keys[0]


def _expiry(moment: datetime) -> datetime:
    if timezone.is_naive(moment):
        moment = moment.replace(tzinfo=UTC)
    if moment <= timezone.now():
        raise ValidationError({"expires_at": _("The expiry must be in the future.")})
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        problem = _("The expiry must be before the year 10000.")
        raise ValidationError({"expires_at": problem}) from None


def _check_count(links: ShareLinkQuerySet, limit: int) -> None:
    if links.live().count() >= limit:
        raise ValidationError(
            _(
                "The limit is %(entry)d live links for one entry and %(user)d in all. "
                "Revoke one to make another."
            )
            % {"entry": LINKS_PER_ENTRY, "user": LINKS_PER_USER}
        )
