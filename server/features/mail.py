from commands.mail.letters import CmdMail
from world.core.features import Feature
from world.mail import service

FEATURE = Feature(commands=[CmdMail], notices=[service.unread])
