"""Settings, read from the environment or `.env`. docs/hosting.md describes each variable."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from basednd_site import configuration as env
from basednd_site import datadir

# Lets annotations such as ModelAdmin[Spell] run.
django_stubs_ext.monkeypatch()

SITE_DIR = Path(__file__).resolve().parent
BASE_DIR = SITE_DIR.parent

datadir.load_env_file()

DATA_DIR = datadir.data_dir()
# Made on first use, so that a command which signs nothing leaves no key behind.
SECRET_KEY = env.text("SECRET_KEY") or SimpleLazyObject(datadir.stored_secret_key)
DEBUG = env.flag("DEBUG")

# The public address, and what follows from it

BASEDND_URL = env.public_url("BASEDND_URL")
_domain, _ = split_domain_port(urlsplit(BASEDND_URL).netloc)
_https = BASEDND_URL.startswith("https:")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_domain] if _domain else [])]
CSRF_TRUSTED_ORIGINS = [BASEDND_URL] if BASEDND_URL else []
# We serve no TLS ourselves, so an https address means that a proxy stands in front.
BASEDND_PROXIES = env.number("BASEDND_PROXIES", 1 if _https else 0, least=0)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_INCLUDE_SUBDOMAINS = env.flag("BASEDND_HSTS_SUBDOMAINS")
SECURE_HSTS_PRELOAD = env.flag("BASEDND_HSTS_PRELOAD")
# `check --deploy` asks for those two, but they affect other sites of the domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_HSTS_SECONDS = env.number("BASEDND_HSTS_SECONDS", 365 * 86_400, least=0) if _https else 0

# Cookies ignore the port, so Django's default names would be shared with other sites on the host.
SESSION_COOKIE_NAME = "basednd_session"
CSRF_COOKIE_NAME = "basednd_csrf"
LANGUAGE_COOKIE_NAME = "basednd_language"
MESSAGE_STORAGE = "basednd_site.django_overrides.MessageStorage"

# Limits

KIB = 1024
MIB = 1024 * KIB
# A table of players often shares one address.
BASEDND_RATE_LIMIT = env.number("BASEDND_RATE_LIMIT", 3_000, least=0)
BASEDND_MAX_MESSAGE_BYTES = env.number("BASEDND_MAX_MESSAGE_BYTES", 32 * KIB)
BASEDND_STORAGE_BYTES = env.number("BASEDND_STORAGE_BYTES", 50 * MIB, least=0)
BASEDND_MAX_CATALOGUE_BYTES = env.number("BASEDND_MAX_CATALOGUE_BYTES", 10 * MIB)
BASEDND_MAX_CATALOGUE_ROWS = env.number("BASEDND_MAX_CATALOGUE_ROWS", 50_000)
BASEDND_MAX_DUNGEON_CHECKS = env.number("BASEDND_MAX_DUNGEON_CHECKS", 5_000)
BASEDND_MAX_DUNGEON_ROOMS = env.number("BASEDND_MAX_DUNGEON_ROOMS", 1_000)
BASEDND_MAX_DUNGEON_LEVELS = env.number("BASEDND_MAX_DUNGEON_LEVELS", 30)
BASEDND_MAX_PROP_BYTES = env.number("BASEDND_MAX_PROP_BYTES", 2 * KIB)
BASEDND_MAX_TOKENS = env.number("BASEDND_MAX_TOKENS", 50)
# Three names to a byte, with room for names of 42 bytes on average: more than any language has.
BASEDND_MAX_SCROLL_BYTES = env.number("BASEDND_MAX_SCROLL_BYTES", 128 * BASEDND_MAX_MESSAGE_BYTES)

# One limit for every request's body, uploads included. Escaping for JSON can double a scroll and
# make a message six times as long. The last MiB is for the other fields.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MIB + max(
    10 * MIB,
    BASEDND_MAX_CATALOGUE_BYTES,
    2 * BASEDND_MAX_SCROLL_BYTES,
    6 * BASEDND_MAX_MESSAGE_BYTES,
)
# A body that is too large is read and discarded up to this size, so that its sender sees why.
BASEDND_MAX_DISCARDED_BYTES = 16 * DATA_UPLOAD_MAX_MEMORY_SIZE
DATA_UPLOAD_MAX_NUMBER_FILES = 2

# Applications

INSTALLED_APPS = [
    "basednd_site",
    "basednd_site.accounts",
    "basednd_common",
    "history",
    "codec",
    "puzzles",
    "puzzles.hunts",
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
    "basednd_site.middleware.address.AddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "basednd_site.middleware.readers.language_middleware",
    "basednd_site.middleware.rate_limit.RateLimitMiddleware",
    "basednd_site.middleware.errors.ErrorsMiddleware",
    "basednd_site.middleware.body_limit.body_limit_middleware",
    "basednd_common.submissions.once.SubmitOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "basednd_site.middleware.readers.PrivatePagesMiddleware",
    "basednd_common.submissions.resending.ResendMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

CSRF_FAILURE_VIEW = "basednd_site.refusals.csrf_failure"

ROOT_URLCONF = "basednd_site.urls"
WSGI_APPLICATION = "basednd_site.wsgi.application"

# The wheel carries `templates` and `locale` inside this package; a checkout has them at its root.
_FILES_DIR = SITE_DIR if (SITE_DIR / "templates").is_dir() else BASE_DIR
TEMPLATE_DIR = _FILES_DIR / "templates"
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
FORM_RENDERER = "basednd_site.django_overrides.SiteFormRenderer"

STATIC_URL = "static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

USE_TZ = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("zh-hans", "Simplified Chinese"),
    ("zh-hant", "Traditional Chinese"),
    ("de", "German"),
    ("es", "Spanish"),
    ("fr", "French"),
    ("ja", "Japanese"),
]
LANGUAGE_COOKIE_AGE = 365 * 86_400
LANGUAGE_COOKIE_SAMESITE = "Lax"
# `serve` and `prepare` compile the first into the second.
LOCALE_SOURCE_DIR = _FILES_DIR / "locale"
LOCALE_PATHS = [DATA_DIR / "locale"]

# Storage

DATABASES = {"default": env.database("DATABASE_URL", DATA_DIR / datadir.DATABASE_FILE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.redis_url("CACHE_URL")
_redis_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.redis.RedisCache",
    "LOCATION": REDIS_URL,
    "KEY_PREFIX": "basednd",
    "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
}
_database_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.db.DatabaseCache",
    "LOCATION": "basednd_cache",
    # At the default of 300, a flood of sign-ins under other names would push a lockout out.
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
_file_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
    "LOCATION": DATA_DIR / "request-counts",
    "OPTIONS": {"MAX_ENTRIES": 1_000},
}
_on_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
# Every request is counted, and SQLite would make readers wait for its one writer.
_counts_cache = _redis_cache if REDIS_URL else _file_cache if _on_sqlite else _database_cache
CACHES = {
    # Sign-in lockouts live here, so every worker must see it, with Redis up or down.
    "default": _database_cache,
    "request_counts": _counts_cache,
}

# Mail

_mail = env.mail("EMAIL_URL")
globals().update(_mail)
BASEDND_SENDS_MAIL = bool(_mail)
DEFAULT_FROM_EMAIL = env.text("BASEDND_EMAIL_FROM", f"basednd@{_domain or 'localhost'}")
EMAIL_TIMEOUT = 5

# Accounts

BASEDND_SIGNUP = env.choice("BASEDND_SIGNUP", "open", "closed")
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "basednd_site.accounts.adapter.AccountAdapter"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[basednd] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_FORMS = {
    "login": "basednd_site.accounts.forms.SignInForm",
    "signup": "basednd_site.accounts.forms.SignUpForm",
    "change_password": "basednd_site.accounts.forms.ChangePasswordForm",
    "reset_password": "basednd_site.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "basednd_site.accounts.forms.NewPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
BASEDND_LOCKOUT_SECONDS = 300
# The limits for an address are in RateLimitMiddleware and AccountAdapter.
ACCOUNT_RATE_LIMITS = {
    "login_failed": f"5/{BASEDND_LOCKOUT_SECONDS}s/key",
    "login": None,
    "signup": None,
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]

# Security and logs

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

_log_level = env.choice("BASEDND_LOG_LEVEL", "error", "warning").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "basednd_site.logs.RedactingFormatter", "verbose": DEBUG}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "redacting"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Errors are failures of ours; warnings are the requests that we refused.
        "django.request": {"level": _log_level},
        "django.server": {"handlers": [], "level": "INFO", "propagate": True},
        # Its errors quote paths, so they too must pass the redacting formatter.
        "gunicorn.error": {"handlers": [], "propagate": True},
        # It warns whenever a request waits for a thread.
        "waitress.queue": {"level": "ERROR"},
    },
}
