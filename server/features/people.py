from django.urls import path

from commands.people import company, finger, flags, meeting, private, profile, who
from web.people import views
from world.core import signals
from world.core.features import Feature, Link, later
from world.people import alts, presence

FEATURE = Feature(
    commands=[
        *(private.CmdPage, private.CmdWhisper, private.CmdPemit, private.CmdThink, private.CmdComment),
        *(who.CmdWho, who.CmdWhere, who.CmdDoing, finger.CmdFinger, flags.CmdSet),
        *(meeting.CmdSummon, meeting.CmdMeet, meeting.CmdBlock),
        *later(profile.CmdProfile, profile.CmdRelation, profile.CmdBackground, profile.CmdNameAlias),
        *later(company.CmdFriend, company.CmdAfk, company.CmdTimezone, company.CmdAlt),
    ],
    routes=later(
        path("characters/", views.cast),
        path("characters/<name>/", views.page),
        path("characters/<name>/picture.webp", views.picture),
        path("profile/", views.edit),
    ),
    navigation=[Link("/characters/", "Characters")],
    notices=[presence.still_afk, alts.news_of_others],
    subscribers=[(signals.player_connected, presence.announce_arrival), (signals.pose_made, presence.end_afk)],
)
