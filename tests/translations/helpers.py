import sqlite3
from contextlib import closing

from django.urls import reverse

import codec
from translations.core.ambiguity import ambiguities
from translations.core.files.formats import read_contents
from translations.core.rules import edits
from translations.current import current_catalogue, current_records
from translations.models import Revision
from translations.services.imports import apply_import, file_limits
from translations.services.permanence import catalogue_for_writing
from translations.services.revisions import revert, revising

SPELLS = ["Light", "Shield", "Web", "Fly", "Blight", "Dream", "Heal", "Symbol", "Maze", "Wish"]
ITALIAN = [
    "Luce",
    "Scudo",
    "Ragnatela",
    "Volare",
    "Morbo",
    "Sogno",
    "Cura",
    "Segno",
    "Dedalo",
    "Voto",
]

# No types and no constraints, as a careless program might write it.
LOOSE_SCHEMA = "CREATE TABLE spell (id, name, level, school); CREATE TABLE i18n (lang, orig, tran);"


def editing(author=None, **options):
    return revising(Revision.Kind.EDIT, author, **options)


def translate(lang, key, text, author=None, **options):
    with editing(author, **options) as draft:
        edits.translate(draft, lang, key, text)


def write_scroll(lang, message=b"c" * 200, seed=1):
    """Write a scroll as the command does, which makes the language's live names permanent."""
    return codec.encode(message, lang, seed=seed, catalogue=catalogue_for_writing(lang))


def name_of(lang, key):
    return current_records().live_name(lang, key)


def revert_latest(author=None, **options):
    return revert(Revision.objects.first().changes.all(), author, **options)


def sheet(*lines):
    return "\n".join(["lang,orig,tran", *lines]).encode()


def italian(names=ITALIAN, lang="it"):
    """Return a sheet that names one spell of each level."""
    return sheet(*(f"{lang},{spell},{name}" for spell, name in zip(SPELLS, names, strict=True)))


def database(spells=(), translations=(), schema=LOOSE_SCHEMA):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(schema)
        for row in spells:
            connection.execute("INSERT INTO spell (name, level, school) VALUES (?, ?, ?)", row)
        for row in translations:
            connection.execute("INSERT INTO i18n VALUES (?, ?, ?)", row)
        connection.commit()
        return connection.serialize()


def import_file(data, author=None, **options):
    contents = read_contents(data, file_limits())
    return apply_import(contents, author, filename="file", **options)[1]


def admin_url(name, *args, **query):
    return reverse(f"admin:translations_{name}", args=args, query=query)


def find_ambiguity(words):
    return next(ambiguities(words), None)


def readable(lang):
    return {name.text: name.level for name in current_catalogue().names(lang)}
