"""Settings for the test process: the game's own, in a home that is thrown away."""

import atexit
import os
import shutil
import tempfile

# Whatever game this shell is pointed at, tests never touch it.
for name in ("DATABASE_URL", "SKIRMUSH_PUBLIC", "SKIRMUSH_OWNER_PASSWORD"):
    os.environ.pop(name, None)
if url := os.environ.get("SKIRMUSH_TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
os.environ["SKIRMUSH_HOME"] = tempfile.mkdtemp(prefix="skirmush-test-")
atexit.register(shutil.rmtree, os.environ["SKIRMUSH_HOME"], ignore_errors=True)

from server.conf.settings import *  # noqa: E402, F403

if url:
    # Evennia queries as it loads, and copes with a missing database but not an empty one. Django adds "test_" to this.
    DATABASES["default"]["NAME"] = f"skirmush_{os.getpid()}"  # noqa: F405
TEST_ENVIRONMENT = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
