from history.links.services import create_link
from puzzles.hunts.playing import join
from tests.puzzles.hunts.samples import make_hunt

_KEY = "0" * 32
_ONE_STEP = {"step": _KEY, f"{_KEY}-text": "Gate"}

PAGES = [
    ("get", "/hunts/{hunt}/", None),
    ("get", "/hunts/{hunt}/edit/", None),
    (
        "post",
        "/hunts/{hunt}/edit/",
        {
            "step": "{step.hex}",
            "{step.hex}-text": "Gate",
            "versions": "{step.hex}=0",
            "accepted": "scrolls",
        },
    ),
    ("get", "/hunts/{hunt}/print/", None),
    ("get", "/hunts/{hunt}/download/", None),
    ("post", "/hunts/{hunt}/duplicate/", {}),
    ("get", "/hunts/{hunt}/board/?link={hunt_link}", None),
    ("post", "/hunts/{hunt}/teams/{team}/pass/", {"step": "{step}"}),
    ("post", "/hunts/{hunt}/teams/{team}/remove/", {}),
    ("get", "/hunts/{hunt}/trial/", None),
    ("post", "/hunts/{hunt}/trial/", {"name": "Me"}),
    ("get", "/hunts/{hunt}/trial/team/{trial}/", None),
]
API = [
    ("get", "/hunts/{hunt}", None),
    ("patch", "/hunts/{hunt}", {"title": "New"}),
    ("delete", "/hunts/{hunt}", None),
    ("get", "/hunts/{hunt}/links", None),
    ("post", "/hunts/{hunt}/links", {}),
    ("get", "/hunts/{hunt}/teams", None),
    ("get", "/hunts/{hunt}/export", None),
]
OWN_PAGES = ["/hunts/upload/"]
SAVING_PAGES = {"/hunts/new/": _ONE_STEP}
COLLECTIONS = {"/hunts": {"steps": [{"text": "Gate"}]}}
PUBLIC_PAGES = {"hunts:index"}


def save_one(owner, ids):
    hunt = make_hunt(owner, [{"text": "Old well"}])
    link = create_link(hunt.entry)
    return {
        "hunt": hunt.entry.code,
        "step": hunt.steps.get().code,
        "hunt_link": link.code,
        "team": join(hunt, link, "Owls").code,
        "trial": join(hunt, None, "Me").token,
    }
