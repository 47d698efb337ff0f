"""A small site with one of everything that can be stored.

`python -m tests.site.sample_site VERSION` backs it up as tests/site/backups/VERSION.zip. Do that
for each release that adds a migration, and never again once that release is out.
"""

import base64
import hashlib
import sys
import tempfile
from pathlib import Path

from tests.servers import Site

BACKUPS = Path(__file__).parent / "backups"
PASSWORD = "a sample password"
TOKEN = "bdnd_sample"
EVERY_BYTE = base64.b64encode(bytes(range(256))).decode()
PUZZLE_LINK = "SamplePuzzleLink00000000"
DUNGEON_LINK = "SampleDungeonLink0000000"
# The first is renamed to the second, so scrolls written with it need its retired name.
OLD_NAME, NEW_NAME = "旧日之愿", "天大心愿"


def populate():
    """Fill a new database, mostly through the pages and the API."""
    # This module is also run without Django, to start the process that calls this.
    from django.contrib.auth.models import Permission
    from django.test import Client

    import faxanadu
    from basednd_site.accounts.models import User
    from history.models import ShareLink
    from translations.models import Language, Upload
    from translations.permissions import appoint_translators
    from translations.services import suggestions

    def send(method, path, body):
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        response = getattr(browser, method)(
            f"/api/v1/{path}", body, "application/json", headers=bearer
        )
        assert response.status_code < 300, response.text
        return response.json()

    def share(path, token, **options):
        link = send("post", f"{path}/links", options)
        ShareLink.objects.filter(code=link["id"]).update(token=token)

    browser = Client(headers={"Host": "localhost"})
    browser.post("/", {"text": "A visitor's scroll"})
    browser.cookies.clear()
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    browser.post("/accounts/signup/", {"username": "gary", "email": "g@example.org", **passwords})
    gary, admin = User.objects.get(), User.objects.create_superuser("admin")
    gary.api_tokens.create(name="sample", digest=hashlib.sha256(TOKEN.encode()).hexdigest())
    gary.user_permissions.add(Permission.objects.get(codename="view_user"))

    suggestions.accept(suggestions.suggest(gary, "zh", "wish", OLD_NAME), admin)
    # A name that no scroll holds would be removed by the next one. Byte 099 takes two of level 9.
    assert OLD_NAME in send("post", "encode", {"text": "c" * 100, "lang": "zh"})["scroll"]
    suggestions.accept(suggestions.suggest(gary, "zh", "wish", NEW_NAME), admin)
    appoint_translators(Language.objects.get(code="zh"), [gary])
    Upload.objects.create(owner=admin, name="names.csv", content=b"lang,orig,tran\n")

    send("post", "scrolls", {"base64": EVERY_BYTE, "title": "Every byte", "lang": "zh", "seed": 1})
    clue = send("post", "scrolls", {"text": "north", "title": "Clue", "seed": 1})
    share(f"scrolls/{clue['id']}", PUZZLE_LINK, mode="puzzle", hints=["It is cold there"])
    mantra = faxanadu.encode(*faxanadu.GameState.from_names(title="Lord").as_args())
    send("post", "mantras", {"mantra": mantra, "title": "Hero"})
    dungeon = send("post", "dungeons", {"seed": 1, "rooms": 3, "levels": 1, "title": "Crypt"})
    send("patch", f"dungeons/{dungeon['id']}/areas/1-1", {"private": "A mimic"})
    share(f"dungeons/{dungeon['id']}", DUNGEON_LINK, mode="gm")

    hunt = send("post", "hunts", {"title": "Night", "steps": [{"scroll": clue["id"]}]})
    team = browser.post(send("post", f"hunts/{hunt['id']}/links", {})["url"], {"name": "Owls"})
    browser.post(f"{team.url}{hunt['steps'][0]['id']}/", {"answer": "south"})

    browser.force_login(admin)
    browser.post(f"/s/{PUZZLE_LINK}/", {"answer": "south", "player": "Rob"})
    browser.post("/admin/auth/group/add/", {"name": "Guild"})


def fill(site):
    site.run("prepare")
    site.python("from tests.site.sample_site import populate; populate()")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        fill(site := Site(Path(folder)))
        site.run("backup", BACKUPS.resolve() / f"{sys.argv[1]}.zip")
