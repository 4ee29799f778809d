"""The commands of a cinematic fight, with their help."""

from world.engine import deeds
from world.engine.orders import Verb
from world.kit.verbs import bare
from world.rulesets.cinematic import actions, attacks, drama
from world.rulesets.cinematic.state import DEFEND, TURN

ON_TURN, ON_ATTACK = (TURN,), (DEFEND,)

VERBS = (
    Verb(
        "attack",
        attacks.attack,
        "attack <target>[=<maneuver or weapon>][/shots <n>][/burst][/range <band>][/throw][/<called shot>]",
        "Attack with the weapon in your hand, or else a punch. Name a maneuver to do something else. +combat/actions "
        "lists yours, and news combat maneuvers and news called shots explain them.",
        "attack Bob=spin kick",
        ON_TURN,
        targeted=True,
    ),
    Verb(
        "ambush",
        attacks.ambush,
        "ambush <target>[=<maneuver or weapon>][/<as for attack>]",
        "Attack from behind, with the referee's consent. Only an unusually alert target has a defense.",
        "ambush Bob=punch/knockout",
        ON_TURN,
        targeted=True,
        needs_referee=True,
    ),
    Verb(
        "defend",
        attacks.defend,
        "defend [dodge | parry | catch | none]",
        "Answer an attack. Alone, it takes your best defense; none takes the blow and saves the action.",
        "defend dodge",
        ON_ATTACK,
    ),
    bare("dodge", attacks.defend, "Get out of an attack's way. It is at -2 against missiles.", ON_ATTACK),
    bare(
        "parry",
        attacks.defend,
        "Block an attack. Only a weapon parries a weapon, and nothing parries a bullet.",
        ON_ATTACK,
    ),
    bare(
        "catch",
        attacks.defend,
        "Snatch an arrow or a thrown weapon from the air, at -5. Failing adds 5 to its base damage.",
        ON_ATTACK,
    ),
    bare("done", actions.done, "End your turn, and keep any extra actions for defense.", ON_TURN, aliases=("pass",)),
    bare("cancel", attacks.cancel, "Withdraw your attack before its dice are rolled, at no cost."),
    Verb(
        "hold",
        actions.hold,
        "hold [<name>]",
        "Put off your turn until after someone else's, or to the end of the round.",
        "hold Bob",
        ON_TURN,
    ),
    Verb(
        "full",
        actions.full,
        "full defense | full offense",
        "Take a stance for the round. Full Defense gives two defenses without penalty and +3 on all, but no attack. "
        "Full Offense gives +2 on attacks, but no defense.",
        "full defense",
        (TURN, DEFEND),
    ),
    Verb(
        "move",
        actions.move,
        "move <name or position>",
        "Close with someone, or go to a position. Dexterity + Constitution yards a turn are free, and each action "
        "spent buys five times that.",
        "move Bob",
        ON_TURN,
    ),
    bare("stand", actions.stand, "Get up from prone, for an action.", ON_TURN),
    bare("escape", actions.escape, "Try to break a grapple, for an action.", ON_TURN),
    bare("release", actions.release, "Let go of someone you have grappled. It is free.", ON_TURN),
    Verb(
        "aim",
        actions.aim,
        "aim [<target>]",
        "Spend an action on aiming. Its Success Levels add to your next shot.",
        "aim Bob",
        ON_TURN,
    ),
    bare("reload", actions.reload, "Refill the weapon in your hand, for an action.", ON_TURN),
    Verb(
        "wield",
        actions.wield,
        "wield <weapon or none>",
        "Ready a weapon, or pick yours up. Once the fight has begun, it takes an action on your turn.",
        "wield sword",
        ON_TURN,
        free_while_gathering=True,
    ),
    Verb(
        "wear",
        actions.wear,
        "wear <armor or none>",
        "Change your armor. Once the fight has begun, it takes your whole turn.",
        "wear leather jacket",
        ON_TURN,
        free_while_gathering=True,
    ),
    Verb(
        "firstaid",
        drama.first_aid,
        "firstaid [<name>]",
        "Treat someone's wounds, or your own: Intelligence + Doctor heals 1 Life Point for each Success Level, and "
        "wakes someone who is out cold. It works once for each fight's wounds, and takes an action in a fight.",
        "firstaid Bob",
        aliases=("aid",),
        targeted=True,
        outside=True,
    ),
    Verb(
        "heroic",
        drama.heroic,
        "heroic [roll | attack | defense | damage | test]",
        "Spend a Drama Point on a Heroic Feat: +10 on your next roll, or the next of the kind named. Once a round.",
        "heroic damage",
        aliases=("feat",),
    ),
    bare(
        "okay",
        drama.okay,
        "Spend a Drama Point on I Think I'm Okay, which halves the damage that you have taken. Once a round.",
        outside=True,
    ),
    bare(
        "fury",
        drama.fury,
        "Spend 2 Drama Points on Righteous Fury, with the referee's consent: +5 on attacks for the whole fight.",
        needs_referee=True,
    ),
    *deeds.verbs(TURN),
)
