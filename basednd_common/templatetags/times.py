"""Dates and times for pages. They are written in UTC, and site.js converts them for the reader."""

from datetime import datetime

from django import template
from django.utils.formats import date_format
from django.utils.html import format_html

register = template.Library()

_FORMATS = {"minute": "DATETIME_FORMAT", "day": "DATE_FORMAT", "month": "YEAR_MONTH_FORMAT"}


@register.filter(expects_localtime=True)
def local_time(moment: datetime, precision: str = "minute") -> str:
    return format_html(
        '<time datetime="{}" data-precision="{}">{} UTC</time>',
        moment.isoformat(timespec="seconds"),
        precision,
        date_format(moment, _FORMATS[precision]),
    )
