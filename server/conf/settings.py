"""Evennia's settings for Skirmush. A game changes skirmush.toml, or as a last resort its home's local_settings.py."""

import contextlib

import dj_database_url

from server import features
from server.conf import startup

startup.prepare_for_stock_launcher()
startup.import_inflect_quickly()

from server.conf.current import CODE_MISTAKE, CONFIG, HOME, IS_TRIAL, PORTS, PUBLIC
from server.home import CODE

# Evennia finds templates and static files from the working directory, and wanders off if that is not a game.
with contextlib.chdir(CODE):
    from evennia import settings_default
    from evennia.settings_default import *

SKIRMUSH = CONFIG
SKIRMUSH_HOME = HOME.path
SKIRMUSH_CODE_MISTAKE = CODE_MISTAKE
SERVERNAME = CONFIG.name
GAME_SLOGAN = "A MUSH with coded combat"
SECRET_KEY = HOME.secret_key()
IN_GAME_ERRORS = False
NEW_ACCOUNT_REGISTRATION_ENABLED = CONFIG.registration

# Files

GAME_DIR = str(HOME.path)
LOG_DIR = str(HOME.logs)
SERVER_LOG_FILE = str(HOME.logs / "server.log")
PORTAL_LOG_FILE = str(HOME.logs / "portal.log")
HTTP_LOG_FILE = str(HOME.logs / "http_requests.log")
LOCKWARNING_LOG_FILE = str(HOME.logs / "lockwarnings.log")

# Database

DATABASES: dict[str, object]
if IS_TRIAL:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
elif _DATABASE_URL := HOME.database_url():
    _DATABASE = dj_database_url.parse(_DATABASE_URL, "server.postgresql", conn_max_age=None, conn_health_checks=True)
    # Queries run on the reactor, so waiting for ever would stop the game for everyone.
    _PATIENCE = {"connect_timeout": 2, "options": "-c lock_timeout=2s", "keepalives_idle": 60}
    _DATABASE["OPTIONS"] = {**_PATIENCE, **_DATABASE.get("OPTIONS", {})}
    DATABASES = {"default": _DATABASE}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(HOME.database),
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                # A transaction that reads first could not wait for its turn to write.
                "transaction_mode": "IMMEDIATE",
                "timeout": 2,
            },
        }
    }
SQLITE3_PRAGMAS = ()
CACHES = dict(settings_default.CACHES)

# Features

SKIRMUSH_FEATURES = {name: f"server.features.{name}" for name in features.SHIPPED}
SKIRMUSH_FEATURES |= {f"Skirmush's {name}": f"server.features.{name}" for name in features.LATER}
SKIRMUSH_FEATURES |= {name: f"{name}.feature" for name in CONFIG.features}
INSTALLED_APPS = [*settings_default.INSTALLED_APPS, *features.APPS, *CONFIG.features]

# Network

_INTERFACE = "0.0.0.0" if PUBLIC else "127.0.0.1"
_WEB_INTERFACE = "127.0.0.1" if CONFIG.https_proxy else _INTERFACE
TELNET_PORTS = [PORTS.telnet]
TELNET_INTERFACES = [_INTERFACE]
TELNET_OOB_ENABLED = True
WEBSERVER_PORTS = [(PORTS.web, PORTS.inner_web)]
WEBSERVER_INTERFACES = [_WEB_INTERFACE]
WEBSOCKET_CLIENT_PORT = PORTS.websocket
WEBSOCKET_CLIENT_INTERFACE = _WEB_INTERFACE
AMP_HOST = "127.0.0.1"
AMP_PORT = PORTS.amp
_HOSTS = [name.partition(":")[0] for name in CONFIG.hostnames]
SERVER_HOSTNAME = _HOSTS[0] if _HOSTS else "localhost"
# A public game that has not been told its names cannot know which ones people reach it by.
ALLOWED_HOSTS = ["*"] if PUBLIC and not _HOSTS else [*_HOSTS, "localhost", "127.0.0.1", "[::1]"]
UPSTREAM_IPS = ["127.0.0.1", "::1"]

if CONFIG.https_proxy:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    CSRF_TRUSTED_ORIGINS = [f"https://{name}" for name in CONFIG.hostnames]
    WEBSOCKET_CLIENT_URL = f"wss://{CONFIG.hostnames[0]}/ws"

# Hooks. Evennia's defaults name modules of its game template, which this game does without.

AT_SERVER_STARTSTOP_MODULE = ["typeclasses.librarian", "typeclasses.tracker", "server.conf.lifecycle"]
SERVER_SERVICES_PLUGIN_MODULES = ["server.conf.lifecycle"]
PORTAL_SERVICES_PLUGIN_MODULES = ["server.conf.tls", "server.conf.portal_lifecycle"]
LOCK_FUNC_MODULES = ("evennia.locks.lockfuncs",)
PROTOTYPE_MODULES: list[str] = []
FUNCPARSER_OUTGOING_MESSAGES_MODULES = ["evennia.utils.funcparser"]
FUNCPARSER_PROTOTYPE_PARSING_MODULES = ["evennia.prototypes.protfuncs"]

from server.conf.play_settings import *
from server.conf.web_settings import *
from server.conf.wire_settings import *

if HOME.local_settings.exists():
    exec(compile(HOME.local_settings.read_bytes(), HOME.local_settings, "exec"))

# Last, since a game's own CACHES would not have it.
CACHES.setdefault("pages", {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "pages"})
