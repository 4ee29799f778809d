"""The game that this process serves. Settings modules read it here, since django.conf.settings is not ready yet."""

import os

from server import configuration, own_code
from server.home import Home
from world.core.config import read_config

HOME = Home.default()
HOME.create()
IS_TRIAL = own_code.TRIAL in os.environ
CODE_MISTAKE = os.environ.get(own_code.OLD_CODE, "")
if CODE_MISTAKE or IS_TRIAL:
    CONFIG, CONFIG_MISTAKE = read_config(HOME.config_file if IS_TRIAL else HOME.last_good_code / "skirmush.toml"), ""
else:
    CONFIG, CONFIG_MISTAKE = configuration.working(HOME)
PORTS = HOME.ports()
PUBLIC = os.environ.get("SKIRMUSH_PUBLIC") == "1"
