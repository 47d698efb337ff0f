from base64 import b64encode
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from codec import decode, encode
from tests.forms import submit

pytestmark = pytest.mark.django_db


@pytest.fixture
def client(client):
    client.post = partial(client.post, follow=True)
    return client


def written(response):
    return decode(response.context["result"].scroll.text)


def upload(content, name="map.png"):
    return SimpleUploadedFile(name, content)


@pytest.mark.parametrize(
    ("typed", "data"),
    [("", b""), (" a\0 ", b" a\0 "), ("\r\na\r\n", b"\na\n"), ("龙", "龙".encode())],
)
def test_typed_text_is_exact_but_for_line_ends(client, typed, data):
    assert written(client.post("/", {"text": typed})) == data


@pytest.mark.parametrize("data", [b"", b"\r\n\xff\0 "])
def test_an_upload_is_untouched_and_stays_attached(client, data):
    response = client.post("/", {"file": upload(data)})
    assert written(response) == data
    form = response.context["form"]
    again = {name: form[name].value() for name in ("held", "held_name")}
    assert written(client.post("/", {**again, "lang": "zh"})) == data
    assert written(client.post("/", {**again, "text": "typed"})) == b"typed"


def test_preview_submit_and_download_give_the_same_scroll(client):
    form = {"text": "mimic", "lang": "de", "school": "illusion", "short": "on", "roll": 9}
    scroll = encode(b"mimic", "de", seed=9, school="illusion", short=True)
    for path in ("/preview/", "/"):
        assert client.post(path, form).context["result"].scroll.text == scroll
    download = client.post("/download/", form)
    assert download.content == scroll.encode()
    assert download["Content-Disposition"] == 'attachment; filename="scroll.txt"'


def test_a_seed_of_zero_is_a_seed(client):
    response = client.post("/", {"text": "mimic", "seed": 0, "roll": 9})
    assert response.context["result"].scroll.text == encode(b"mimic", seed=0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seed": "x"}, "whole number"),
        ({"lang": "tlh"}, "not one of the available"),
        ({"held": "*"}, "damaged on its way"),
        ({}, "limit is 10."),
    ],
)
def test_a_refused_form_keeps_what_was_typed(client, settings, fields, cause):
    settings.BASEDND_MAX_MESSAGE_BYTES = 10
    page = client.post("/", {"text": "a long <message>", **fields}).text
    assert cause in page
    assert "a long &lt;message&gt;" in page


def test_a_file_past_the_limit_is_refused(client, settings):
    settings.BASEDND_MAX_MESSAGE_BYTES = settings.BASEDND_MAX_SCROLL_BYTES = 10
    for path in ("/", "/preview/", "/decode/"):
        assert "is 11 bytes" in client.post(path, {"file": upload(b"Light  Wish")}).text


def test_the_largest_message_is_previewed_downloaded_and_read_back(client, settings):
    data = bytes(range(256)) * (settings.BASEDND_MAX_MESSAGE_BYTES // 256)
    page = client.post("/", {"file": upload(data), "lang": "ja"})
    assert "only the beginning" in page.text
    assert len(page.content) < 1_500_000
    scroll = client.post("/download/", {"held": b64encode(data).decode(), "lang": "ja"}).content
    page = client.post("/decode/", {"file": upload(scroll)})
    held = page.context["download_form"]["held"].value()
    assert client.post("/decode/download/", {"held": held}).content == data


def test_markup_stays_text(client):
    markup = "<img src=x onerror=alert(1)>"
    for response in (
        client.post("/", {"file": upload(markup.encode(), markup)}),
        client.post("/decode/", {"scroll": encode(markup.encode())}),
        client.post("/decode/", {"scroll": f"Light  {markup}  Light"}),
    ):
        assert "&lt;img" in response.text
        assert "<img src=x" not in response.text


@pytest.mark.parametrize(
    ("data", "is_offered"),
    [(b"Run now", False), (b"a\r\nb", True), (b"a" * 281, True), (b"\xff", True)],
)
def test_a_download_is_offered_unless_the_message_is_one_short_line(client, data, is_offered):
    page = client.post("/decode/", {"scroll": encode(data)})
    assert ("/decode/download/" in page.text) == is_offered


def test_binary_gets_a_hex_view(client):
    assert "89 50 4e 47" in client.post("/decode/", {"scroll": encode(b"\x89PNG")}).text


def test_encodings_are_offered_only_once_a_file_is_refused(client):
    content = ("\n" + encode(b"Beware", "fr", seed=1)).encode("mac-roman")
    for page in (client.get("/decode/"), client.post("/decode/", {"file": upload(b"%PDF-1.7")})):
        assert 'name="encoding"' not in page.text
    for fields, cause in [
        ({"file": upload(content)}, "Line 2 is not valid UTF-8. Save the file as UTF-8"),
        ({"encoding": "mac-roman"}, "Choose the file again"),
    ]:
        page = client.post("/decode/", fields)
        assert cause in page.text
        assert "Western European (Mac)" in page.text
    page = client.post("/decode/", {"file": upload(content), "encoding": "mac-roman"})
    assert page.context["text"] == "Beware"
    assert 'name="encoding"' not in page.text


def repair_codes(response):
    return [repair.code for _, repairs in response.context["problems"] for repair in repairs]


def test_repairs_of_an_uploaded_scroll_apply_to_the_textarea(client):
    file = upload("My notes\r\nAcid Splash\r\nWihs\r\nSimulacrum".encode("utf-16"))
    response = client.post("/decode/", {"file": file})
    for _ in range(2):
        scroll = response.context["form"]["scroll"].value().replace("\n", "\r\n")
        response = client.post("/decode/", {"scroll": scroll, "repair": repair_codes(response)[0]})
    assert response.context["text"] == "a"


@pytest.mark.parametrize("stale", [True, False])
def test_a_repair_that_no_longer_fits_changes_nothing(client, stale):
    code, _removal = repair_codes(
        client.post("/decode/", {"scroll": "Acid Splash  Wihs  Simulacrum"})
    )
    edited = "Light  Acid Splash  Wihs"
    response = client.post("/decode/", {"scroll": edited, "repair": code if stale else "x:y"})
    assert response.context["form"]["scroll"].value() == edited


def test_changing_the_language_after_a_file_keeps_the_file(client):
    page = submit(client.get("/"), text="the old text", file=upload(b"\xffmap"))
    assert written(submit(page, "text", lang="de")) == b"\xffmap"


@pytest.mark.parametrize(("path", "name"), [("/", "text"), ("/decode/", "scroll")])
def test_a_giant_paste_is_refused_without_being_sent_back(client, settings, path, name):
    settings.BASEDND_MAX_SCROLL_BYTES = 600_000
    page = client.post(path, {name: '"' * 700_000})
    assert "limit is" in page.text
    assert "too long to show again" in page.text
    assert len(page.content) < 50_000
