"""Settings for connections, logging in and the way from a typed line to a command."""

COMMAND_PARSER = "commands.parser.parse"
CMD_IGNORE_PREFIXES = ""
IN_GAME_ERRORS = False

# One character an account, with the same name, on any number of connections.
MULTISESSION_MODE = 1
MAX_NR_CHARACTERS = 1
AUTO_CREATE_CHARACTER_WITH_ACCOUNT = True
AUTO_PUPPET_ON_LOGIN = True
