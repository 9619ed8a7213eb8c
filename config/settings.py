"""The one settings file. docs/school-it/settings.md describes its environment variables."""

import gc
from datetime import timedelta
from pathlib import Path
from typing import Any

from config import data_folder, environment, logs

# A request makes thousands of short-lived objects, and by default is collected several times. So
# is every start and every migration, which spend a fifth of their time on it.
gc.set_threshold(20_000)

environment.refuse_unknown()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = data_folder.find()
SECRET_KEY = data_folder.key("MATSPIL_SECRET_KEY", DATA_DIR)
CARD_KEY = data_folder.key("MATSPIL_CARD_KEY", DATA_DIR)
SITE_URL, _host = environment.site_url()
_https = SITE_URL.startswith("https://")
# An https site always has a proxy in front, and by default only this machine can be it.
TRUSTED_PROXIES = environment.trusted_proxies(default="127.0.0.1,::1" if _https else "none")
KEEP_INACTIVE = timedelta(environment.number("MATSPIL_KEEP_INACTIVE_DAYS", 400, 90, 3650))
KEEP_AUDIT_LOG = timedelta(environment.number("MATSPIL_KEEP_AUDIT_DAYS", 400, 30, 3650))
KEEP_MOVES = timedelta(environment.number("MATSPIL_KEEP_MOVES_DAYS", 180, 7, 3650))
BACKUP_RECIPIENTS = environment.backup_recipients()
PRIVACY_URL = environment.link("MATSPIL_PRIVACY_URL")
ACCESSIBILITY_URL = environment.link("MATSPIL_ACCESSIBILITY_URL")
SUPPORT_CONTACT = environment.link("MATSPIL_SUPPORT_CONTACT", or_email=True)
SECURITY_CONTACT = environment.link("MATSPIL_SECURITY_CONTACT", or_email=True)
# How much of a long job is done before the page answers. See classrooms.jobs.
JOB_SECONDS_IN_REQUEST = 0.2

DEBUG = False
ALLOWED_HOSTS = [_host] if SITE_URL else ["127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = SITE_URL.removeprefix("https://") if _https else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# HSTS for subdomains, or preloaded, would bind the school's other sites, and is theirs to choose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP, browsers ignore this header and report it as an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_COOKIE_AGE = 10 * 3600
CSRF_COOKIE_AGE = None
CSRF_FAILURE_VIEW = "config.errors.expired_form"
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

INSTALLED_APPS = [
    # Before auth, so that its `changepassword` is the one that is found.
    "config.operations",
    "django.contrib.auth",
    "game",
    "questions",
    "leaderboard",
    "classrooms",
    "config.admin_app.AdminConfig",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
]
MIDDLEWARE = [
    "config.middleware.log_middleware",
    "config.middleware.head_middleware",
    "config.middleware.health_middleware",
    "game.lessons.pulse.pulse_middleware",
    "config.middleware.proxy_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classrooms.sign_in.staff.staff_sign_in_middleware",
    "classrooms.tenancy.staff_scope_middleware",
    "axes.middleware.AxesMiddleware",
]
# An import carries its file, of up to 5 MB, from step to step in a form field.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
# A paper test has a field for each pupil and each of up to 30 problems.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside this package; a checkout has them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            # A feature's template tags are in its own package, where Django doesn't look.
            "libraries": {
                "assignments": "game.assignments.templatetags",
                "challenges": "game.challenges.templatetags",
                "checks": "game.checks.templatetags",
                "lessons": "game.lessons.templatetags",
                "maths": "game.maths.templatetags",
                "reports": "game.reports.templatetags",
                "rewards": "game.rewards.templatetags",
                "rosters": "classrooms.rosters.templatetags",
                "sets": "game.sets.templatetags",
                "sign_in": "classrooms.sign_in.templatetags",
            },
        },
    }
]

_database: dict[str, Any] | None = environment.postgresql()
if _database:
    _given = _database.get("OPTIONS", {})
    # A worker that waits serves nobody, so every wait ends, and the pupil is told to try again.
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        **_given,
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.sqlite_file(DATA_DIR),
        "OPTIONS": {
            # With a deferred BEGIN, reading and then writing fails at once, whatever the timeout.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            # secure_delete overwrites what is erased, which would else stay in free pages.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
    }
# A connection to SQLite reads the statistics only once. See config.operations.statistics.
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Functions that set up each new school, from apps that `classrooms` may not import.
NEW_SCHOOL_STEPS = ["questions.editing.add_built_in"]

AUTH_USER_MODEL = "classrooms.Staff"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
LOGOUT_REDIRECT_URL = "admin:login"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["classrooms.sign_in.hashers.Argon2idHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword"]
]
# A whole school shares one address, so only the pair of account and address is ever locked.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_ENABLE_ADMIN = False
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "classrooms.sign_in.admin.link_pages.locked_out"
AXES_DISABLE_ACCESS_LOG = True
SECOND_FACTOR_ROLES = environment.second_factor_roles()
OTP_TOTP_ISSUER = "MatSpil"

DEFAULT_FROM_EMAIL = environment.email_sender()
EMAIL_HOST = environment.read("MATSPIL_EMAIL_HOST")
EMAIL_CONFIGURED = bool(EMAIL_HOST)
_ports = {"starttls": 587, "tls": 465, "none": 25}
_security = environment.choice("MATSPIL_EMAIL_SECURITY", list(_ports))
EMAIL_USE_TLS, EMAIL_USE_SSL = _security == "starttls", _security == "tls"
EMAIL_PORT = environment.number("MATSPIL_EMAIL_PORT", _ports[_security], 1, 65535)
EMAIL_HOST_USER = environment.read("MATSPIL_EMAIL_USER")
EMAIL_HOST_PASSWORD = environment.read("MATSPIL_EMAIL_PASSWORD")
EMAIL_TIMEOUT = 5

LANGUAGE_CODE = "en"
LANGUAGES = [("da", "Dansk"), ("sv", "Svenska"), ("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
# The admin shows this part of the manual, which the wheel carries as it does the templates.
FIRST_LESSON_DIR = PACKAGE_DIR / "first-lesson"
if not FIRST_LESSON_DIR.is_dir():
    FIRST_LESSON_DIR = PACKAGE_DIR.parent / "docs/teachers/first-lesson"
STATICFILES_DIRS = [PACKAGE_DIR / "static", ("first-lesson", FIRST_LESSON_DIR)]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

LOGGING = logs.CONFIGURATION
LOG_EVERY_REQUEST = environment.choice("MATSPIL_LOG_REQUESTS", ["problems", "all"]) == "all"
