from django.urls import path

from puzzles.hunts.views import builder, game_master, players

app_name = "hunts"
urlpatterns = [
    path("", game_master.index, name="index"),
    path("new/", builder.build, name="new"),
    path("upload/", builder.upload, name="upload"),
    path("<uuid:code>/", game_master.detail, name="detail"),
    path("<uuid:code>/edit/", builder.build, name="edit"),
    path("<uuid:code>/duplicate/", builder.duplicate, name="duplicate"),
    path("<uuid:code>/download/", game_master.download, name="download"),
    path("<uuid:code>/print/", game_master.print_hunt, name="print"),
    path("<uuid:code>/board/", game_master.show_board, name="board"),
    path("<uuid:code>/teams/<uuid:team_code>/pass/", game_master.let_pass, name="pass"),
    path("<uuid:code>/teams/<uuid:team_code>/remove/", game_master.remove_team, name="remove_team"),
    path("<uuid:code>/trial/", players.as_trial, name="trial"),
    path("<uuid:code>/trial/<path:name>", players.as_trial, name="trial_part"),
]
