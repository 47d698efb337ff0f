from tests.codec.saving import save

PAGES = [
    ("get", "/history/{scroll}/", None),
    ("get", "/history/{scroll}/scroll/", None),
    ("get", "/history/{scroll}/message/", None),
    ("get", "/history/delete/?entry={scroll}", None),
    ("post", "/history/{scroll}/rename/", {"title": "New"}),
    ("post", "/history/{scroll}/reuse/", {"lang": "zh"}),
    ("post", "/history/delete/", {"entry": "{scroll}", "confirmed": ""}),
]
API = [
    ("get", "/scrolls/{scroll}", None),
    ("patch", "/scrolls/{scroll}", {"title": "New"}),
    ("delete", "/scrolls/{scroll}", None),
]
OWN_PAGES = ["/history/", "/history/delete-all/", "/history/held/"]
COLLECTIONS = {"/scrolls": {"text": "a"}}
PUBLIC_PAGES = {
    "codec:encode",
    "codec:preview",
    "codec:download_scroll",
    "codec:decode",
    "codec:download_message",
    "translations:index",
    "translations:spell",
}
PUBLIC_API = {"/encode", "/decode"}


def save_one(owner, ids):
    return {"scroll": save(owner).code}
