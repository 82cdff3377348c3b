"""One set of settings for every host. What differs comes from the environment: see docs/hosting.md."""

import os
from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ
from django.http.request import split_domain_port

from campaign.config.environment import (
    bot_token,
    data_folder,
    extra_hosts,
    generated_key,
    mail_server,
    picture_megabytes,
    proxies,
    public_address,
    rate_limit,
    service,
)

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA = data_folder(env.str("TURNKEEPER_DATA", "") or "data")

DEBUG = env.bool("TURNKEEPER_DEBUG", False)
# Not through `env`, which takes a leading $ for the name of another variable.
SECRET_KEY = os.environ.get("SECRET_KEY") or generated_key(DATA)
OPEN_SIGNUP = env.bool("TURNKEEPER_OPEN_SIGNUP", False)
RATE_LIMIT = rate_limit(env.str("TURNKEEPER_RATE_LIMIT", ""))
PICTURE_MEGABYTES = picture_megabytes(env.str("TURNKEEPER_PICTURES_MB", ""))

# The public address

PUBLIC_ADDRESS = public_address(env.str("TURNKEEPER_URL", ""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_ADDRESS:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_ADDRESS.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ADDRESS.geturl()]
BEHIND_HTTPS = PUBLIC_ADDRESS is not None and PUBLIC_ADDRESS.scheme == "https"
PROXIES = proxies(env.str("TURNKEEPER_PROXY", ""), behind_https=BEHIND_HTTPS)
if PUBLIC_ADDRESS and BEHIND_HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_ADDRESS.netloc
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # These two checks want HSTS on all subdomains, and HSTS preloading. That is for the domain's owner to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# The application

# Each is a folder in rules/, campaign/games/, sheets/ and templates/. The first is the default.
GAMES = ["svalker", "fate"]

INSTALLED_APPS = [
    "sheets",
    "campaign",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "template_partials",
]
MIDDLEWARE = [
    "sheets.http.middleware.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "sheets.http.middleware.SizeMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "sheets.http.middleware.PreferencesMiddleware",
    "sheets.http.middleware.RefusalMiddleware",
    "sheets.http.middleware.RateMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.config.urls"
if ASSETS != PACKAGE:  # only a checkout has the tests
    TEST_RUNNER = "tests.support.runner.PytestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "template_partials.templatetags.partials",
                "sheets.templatetags.controls",
                "sheets.templatetags.display",
                "sheets.templatetags.fragments",
                "sheets.templatetags.game",
                "sheets.templatetags.log",
                "sheets.templatetags.rooms",
                "sheets.templatetags.world",
            ],
            "libraries": {game: f"sheets.{game}.tags" for game in GAMES},
        },
    }
]
# For page fragments. Keys are derived from the content, so processes need not share the cache.
IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 2000}}
CACHES = {"default": IN_MEMORY, "cards": IN_MEMORY | {"LOCATION": "cards"}}
FORM_RENDERER = "sheets.forms.rendering.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": service("DATABASE_URL", env.db_url_config, "postgres://user:password@host:5432/name")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "turnkeeper.sqlite3"}}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        # Take the write lock at BEGIN. Upgrading a read transaction later would fail instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Time out, so that an unresponsive database gives a 503 instead of a hanging request.
    patience = {"connect_timeout": 5, "options": "-c lock_timeout=10s"}
    name = {"application_name": "turnkeeper"}  # lets `restore` detect a running server
    DATABASES["default"]["OPTIONS"] = patience | name | DATABASES["default"].get("OPTIONS", {})

# Accounts

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.accounts.logins.attempted_name"
AXES_CLIENT_IP_CALLABLE = "campaign.accounts.logins.address_of"
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", ""))
if MAIL_IS_SET_UP:
    globals().update(service("EMAIL_URL", mail_server, "smtp+tls://user:password@host:587"))
EMAIL_TIMEOUT = 30  # generous, as timing out on a slow reply can send a mail twice
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"turnkeeper@{ALLOWED_HOSTS[-1] if PUBLIC_ADDRESS else 'localhost'}"

LOOKING_AHEAD = 4  # seconds that a forecast goes on making runs

# Notifications

TELEGRAM_BOT_TOKEN = bot_token(env.str("TELEGRAM_BOT_TOKEN", ""))
TELEGRAM_API_URL = env.str("TELEGRAM_API_URL", "").strip().rstrip("/") or "https://api.telegram.org"
EXTRA_HOSTS = extra_hosts(env.str("TURNKEEPER_EXTRA_HOSTS", ""))

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

# Safety

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
# Starting a fight or a conflict has four fields for each of 500 characters and 1,000 kinds of enemy.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
CSRF_FAILURE_VIEW = "sheets.http.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"discreet": {"()": "campaign.config.logs.RedactPaths"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["discreet"]}},
    "loggers": {
        "django": {"handlers": ["console"], "level": "ERROR"},
        "campaign": {"handlers": ["console"]},
        "urllib3": {"level": "ERROR"},  # its warnings quote URLs, which hold a bot's or a webhook's secret
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["campaign.api.authentication.HashedTokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Turnkeeper",
    "DESCRIPTION": "Make a token on your account page, then send it as `Authorization: Token …`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": [],
}
