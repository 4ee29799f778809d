from commands.staff import building, order, passwords, places, roster
from world.core.features import Feature, later
from world.staff import one_time, service

FEATURE = Feature(
    commands=[
        *(roster.CmdStaff, order.CmdWall, order.CmdBoot, order.CmdBan),
        *(passwords.CmdPassword, passwords.CmdNewPassword, passwords.CmdPcreate),
        *(building.CmdDig, building.CmdOpen, building.CmdCreate, building.CmdName, building.CmdLink, building.CmdLock),
        *(building.CmdDestroy, places.CmdFind, places.CmdTeleport),
        *later(roster.CmdPlayers),
    ],
    notices=[one_time.password_wanted, service.game_on_offer],
)
