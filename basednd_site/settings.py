"""Settings, read from the environment or `.env`. docs/hosting.md describes each variable."""

from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from basednd_site.datadir import default_data_dir, stored_secret_key

# Lets annotations such as ModelAdmin[Spell] run.
django_stubs_ext.monkeypatch()

SITE_DIR = Path(__file__).resolve().parent
BASE_DIR = SITE_DIR.parent

env = environ.Env()
env.read_env(Path.cwd() / ".env")

DATA_DIR = Path(env.str("BASEDND_DATA_DIR", "") or default_data_dir(BASE_DIR)).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)
BASEDND_URL = env.str("BASEDND_URL", "").rstrip("/")
DEBUG = env.bool("DEBUG", False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

# Limits

KIB = 1024
MIB = 1024 * KIB
BASEDND_MAX_MESSAGE_BYTES = env.int("BASEDND_MAX_MESSAGE_BYTES", 256 * KIB)
BASEDND_STORAGE_BYTES = env.int("BASEDND_STORAGE_BYTES", 50 * MIB)
BASEDND_MAX_CATALOGUE_BYTES = env.int("BASEDND_MAX_CATALOGUE_BYTES", 10 * MIB)
BASEDND_MAX_CATALOGUE_ROWS = env.int("BASEDND_MAX_CATALOGUE_ROWS", 50_000)
BASEDND_MAX_DUNGEON_CHECKS = env.int("BASEDND_MAX_DUNGEON_CHECKS", 5_000)
BASEDND_MAX_DUNGEON_ROOMS = env.int("BASEDND_MAX_DUNGEON_ROOMS", 1_000)
BASEDND_MAX_DUNGEON_LEVELS = env.int("BASEDND_MAX_DUNGEON_LEVELS", 30)

# Three names to a byte, with room for names of 42 bytes on average: more than any language has.
BASEDND_MAX_SCROLL_BYTES = env.int("BASEDND_MAX_SCROLL_BYTES", 128 * BASEDND_MAX_MESSAGE_BYTES)
# JSON may escape a three-byte character as six.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * BASEDND_MAX_SCROLL_BYTES + MIB

# Applications

INSTALLED_APPS = [
    "basednd_site",
    "basednd_site.accounts",
    "codec",
    "dungeons",
    "faxanadu",
    "translations",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "basednd_site.api.errors.json_errors_middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "basednd_site.urls"
WSGI_APPLICATION = "basednd_site.wsgi.application"

# The wheel carries the templates inside this package; a checkout has them at its root.
TEMPLATE_DIR = (SITE_DIR if (SITE_DIR / "templates").is_dir() else BASE_DIR) / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "basednd_site.forms.SiteFormRenderer"

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static"
WHITENOISE_USE_FINDERS = True

USE_TZ = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"

# Storage

DATABASES = {"default": env.db_url("DATABASE_URL", f"sqlite:///{DATA_DIR / 'basednd.sqlite3'}")}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # Without these, concurrent workers lose transactions to "database is locked".
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_EMAIL_VERIFICATION = "none"

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
