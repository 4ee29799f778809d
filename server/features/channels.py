from commands.channels import talk
from world.channels import aliases
from world.core import signals
from world.core.features import Feature, later

FEATURE = Feature(
    commands=[talk.CmdPublic, talk.CmdChat, talk.CmdChannel, talk.CmdAlias, talk.CmdAddcom, *later(talk.CmdComtitle)],
    personal_commands=talk.alias_commands,
    subscribers=[(signals.player_connected, aliases.retire_displaced)],
)
