from history.links.services import create_link, revoke_link

PAGES = [
    ("get", "/history/{scroll}/props/handout/", None),
    ("get", "/history/{scroll}/props/worksheet/", None),
    ("get", "/history/{scroll}/props/key/", None),
    ("get", "/history/{scroll}/share/", None),
    ("post", "/history/{scroll}/share/", {"mode": "reveal"}),
    ("get", "/links/{link}/", None),
    ("get", "/links/{link}/qr.png", None),
    ("get", "/links/{link}/edit/", None),
    ("post", "/links/{link}/edit/", {"label": "Mine"}),
    ("post", "/links/{link}/revoke/", {}),
    ("post", "/links/{dead_link}/delete/", {}),
    ("post", "/history/{scroll}/puzzle/", {}),
]
API = [
    ("get", "/scrolls/{scroll}/links", None),
    ("post", "/scrolls/{scroll}/links", {}),
    ("get", "/links/{link}", None),
    ("patch", "/links/{link}", {"label": "Mine"}),
    ("delete", "/links/{link}", None),
    ("get", "/links/{link}/attempts", None),
    ("post", "/dungeons/{dungeon}/links", {}),
]
PUBLIC_PAGES = {
    "sharing:page",
    "sharing:part",
    "history.links.public.trim_address",
    "history.links.public.not_found",
    "props:posted",
}


def save_one(owner, ids):
    dead, live = (create_link(owner.history.get(code=ids["scroll"])) for _ in range(2))
    revoke_link(dead)
    return {"link": live.code, "dead_link": dead.code}
