"""Runs the skirmush command."""

import sys

from server.cli.main import main

sys.exit(main(sys.argv[1:]))
