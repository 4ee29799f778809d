"""The game that this process serves. Settings modules read it here, since django.conf.settings is not ready yet."""

import os

from server import configuration
from server.home import Home

HOME = Home.default()
HOME.create()
CONFIG, CONFIG_MISTAKE = configuration.working(HOME)
PORTS = HOME.ports()
PUBLIC = os.environ.get("SKIRMUSH_PUBLIC") == "1"
