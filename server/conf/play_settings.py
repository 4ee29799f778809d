"""Settings for the world that people play in: typeclasses, commands, channels and the starting rooms."""

BASE_ACCOUNT_TYPECLASS = "typeclasses.accounts.Account"
BASE_CHANNEL_TYPECLASS = "typeclasses.channels.Channel"
BASE_CHARACTER_TYPECLASS = "typeclasses.characters.Character"
BASE_EXIT_TYPECLASS = "typeclasses.exits.Exit"
BASE_OBJECT_TYPECLASS = "typeclasses.objects.Object"
BASE_ROOM_TYPECLASS = "typeclasses.rooms.Room"
BASE_SCRIPT_TYPECLASS = "evennia.scripts.scripts.DefaultScript"

AT_INITIAL_SETUP_HOOK_MODULE = "server.conf.starting_rooms"
FILE_HELP_ENTRY_MODULES: list[str] = []

# Every new account joins these. The Staff channel is made with the starting rooms.
DEFAULT_CHANNELS = [
    {"key": "Public", "desc": "Out-of-character talk for everyone", "locks": "listen:all();send:all()"},
]
CHANNEL_MUDINFO = None
