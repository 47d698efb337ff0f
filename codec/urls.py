from django.urls import path

from codec.views import decoding, encoding

app_name = "codec"
urlpatterns = [
    path("", encoding.encode, name="encode"),
    path("preview/", encoding.preview, name="preview"),
    path("download/", encoding.download, name="download_scroll"),
    path("decode/", decoding.decode, name="decode"),
    path("decode/download/", decoding.download, name="download_message"),
]
