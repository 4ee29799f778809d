from commands.people import finger, flags, meeting, private, who
from world.core.features import Feature

FEATURE = Feature(
    commands=[
        *(private.CmdPage, private.CmdWhisper, private.CmdPemit, private.CmdThink, private.CmdComment),
        *(who.CmdWho, who.CmdWhere, who.CmdDoing, finger.CmdFinger, flags.CmdSet),
        *(meeting.CmdSummon, meeting.CmdMeet, meeting.CmdBlock),
    ]
)
