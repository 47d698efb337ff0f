"""The root of the JSON API."""

from ninja import NinjaAPI

import codec.api

api = NinjaAPI(title="basednd", version="1", urls_namespace="api")
api.add_router("", codec.api.router)
