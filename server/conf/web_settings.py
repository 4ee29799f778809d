"""Settings for the website and the browser client."""

import hashlib

from server.conf.current import CONFIG, HOME, PORTS
from server.home import CODE

# Nothing of Evennia's own site is looked for, so none of it can be served.
STATICFILES_DIRS = [str(CODE / "web/static")]
STATICFILES_DIRS += [str(folder) for name in CONFIG.features if (folder := HOME.path / name / "static").is_dir()]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [str(CODE / "web/templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request"],
            "builtins": ["web.site.filters"],
        },
    }
]
# The admin site is installed, since Evennia's apps import it, but it has no address.
SILENCED_SYSTEM_CHECKS = ["admin.E402", "admin.E404", "admin.E409"]

MIDDLEWARE = [
    "web.copies.copies",
    "django.middleware.security.SecurityMiddleware",
    "web.security.content_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]

# A browser shares its cookies among all the ports of a host, and so among the games on it.
_THIS_HOME = hashlib.sha256(f"{HOME.secret_key()} {HOME.path}".encode()).hexdigest()[:10]
SESSION_COOKIE_NAME = f"skirmush-{_THIS_HOME}"
CSRF_COOKIE_NAME = f"skirmush-{_THIS_HOME}-csrf"
BROWSER_COOKIE_NAME = f"skirmush-{_THIS_HOME}-tabs"
CSRF_COOKIE_HTTPONLY = True

SKIRMUSH_TLS_PORT = PORTS.tls
LOGIN_URL = "/login/"
CSRF_FAILURE_VIEW = "web.site.errors.stale_form"

# The portal sends on at most three pages and two sign-ins at once.
WEBSERVER_THREADPOOL_LIMITS = (1, 5)
# With no handler, a view's traceback goes to stderr, which is the server's log. Django's own would mail it to nobody.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "loggers": {"django.request": {"level": "ERROR", "handlers": [], "propagate": False}},
}

# The portal opens the websocket only when this is on.
WEBCLIENT_ENABLED = True
