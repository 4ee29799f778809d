"""Settings for connections, logging in and the way from a typed line to a command."""

EVENNIA_PORTAL_SERVICE_CLASS = "server.portal.service.Portal"
PORTAL_SESSION_HANDLER_CLASS = "server.portal.handler.Connections"
AMP_SERVER_PROTOCOL_CLASS = "server.portal.link.PortalLink"
TELNET_PROTOCOL_CLASS = "server.portal.telnet.Telnet"
SSL_PROTOCOL_CLASS = "server.portal.telnet.SecureTelnet"
WEBSOCKET_PROTOCOL_CLASS = "server.portal.websocket.WebSocket"

EVENNIA_SERVER_SERVICE_CLASS = "server.sessions.service.Server"
SERVER_SESSION_HANDLER_CLASS = "server.sessions.handler.Sessions"
SERVER_SESSION_CLASS = "server.sessions.session.Session"
INPUT_FUNC_MODULES = ["evennia.server.inputfuncs", "server.sessions.inputs"]
BROADCAST_SERVER_RESTART_MESSAGES = False

COMMAND_PARSER = "commands.parser.parse"
CMD_IGNORE_PREFIXES = ""
CMDSET_UNLOGGEDIN = "commands.login.WelcomeCmdSet"

# One character an account, with the same name, on any number of connections.
MULTISESSION_MODE = 1
MAX_NR_CHARACTERS = 1
AUTO_PUPPET_ON_LOGIN = True
CREATION_THROTTLE_LIMIT = 20
SKIRMUSH_LOGIN_SECONDS = 30 * 60
SKIRMUSH_REQUEST_SECONDS = 30
