"""QR codes for share links."""

import io

import segno


def qr_data_uri(url: str) -> str:
    """Return an SVG with no background, as an image's source that needs no further request."""
    return _code(url).svg_data_uri(omitsize=True)


def qr_png(url: str) -> bytes:
    image = io.BytesIO()
    _code(url).save(image, kind="png", scale=12)
    return image.getvalue()


def qr_lines(url: str) -> list[str]:
    """Return block characters, for light text on a dark terminal."""
    text = io.StringIO()
    _code(url).terminal(text, compact=True)
    return text.getvalue().splitlines()


def _code(url: str) -> segno.QRCode:
    # segno.make may choose a Micro QR, which phones cannot read.
    return segno.make_qr(url, error="m")
