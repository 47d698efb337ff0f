from django.urls import path

from codec.views import decoding, encoding, held, saved

app_name = "codec"
urlpatterns = [
    path("", encoding.encode, name="encode"),
    path("preview/", encoding.preview, name="preview"),
    path("download/", encoding.download, name="download_scroll"),
    path("decode/", decoding.decode, name="decode"),
    path("decode/download/", decoding.download, name="download_message"),
    path("history/held/", held.held, name="held"),
    path("history/<uuid:code>/", saved.detail, name="saved"),
    path("history/<uuid:code>/scroll/", saved.download_scroll, name="saved_scroll"),
    path("history/<uuid:code>/message/", saved.download_message, name="saved_message"),
    path("history/<uuid:code>/reuse/", saved.rewrite, name="rewrite"),
    path("history/<uuid:code>/puzzle/", saved.puzzle_link, name="puzzle_link"),
]
