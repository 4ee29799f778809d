"""The game that this process serves. Settings modules read it here, since django.conf.settings is not ready yet."""

import os

from server.home import Home

HOME = Home.default()
HOME.create()
CONFIG, CONFIG_MISTAKE = HOME.working_config()
PORTS = HOME.ports()
PUBLIC = os.environ.get("SKIRMUSH_PUBLIC") == "1"
SUPERVISED = os.environ.get("SKIRMUSH_SUPERVISED") == "1"
