from faxanadu import decode
from faxanadu.saved_mantras import save_mantra
from tests.faxanadu.heroes import EXAMPLE

PAGES = [
    ("get", "/faxanadu/saved/{mantra}/", None),
]
API = [
    ("get", "/mantras/{mantra}", None),
    ("patch", "/mantras/{mantra}", {"title": "New"}),
    ("delete", "/mantras/{mantra}", None),
]
SAVING_PAGES = {"/faxanadu/save/": {"mantra": EXAMPLE, "name": "New"}}
COLLECTIONS = {"/mantras": {"mantra": EXAMPLE}}
PUBLIC_PAGES = {"faxanadu:index", "faxanadu:build", "faxanadu:live"}
PUBLIC_API = {"/mantras/encode", "/mantras/decode", "/mantras/repair"}


def save_one(owner, ids):
    return {"mantra": save_mantra(owner, decode(EXAMPLE), "A hero").entry.code}
