"""The commands and standing orders of these rules."""

from world.engine import deeds
from world.engine.orders import Setting, Verb
from world.kit.verbs import bare
from world.rulesets.jiffy import actions, attacks
from world.rulesets.jiffy.state import ACT, DEFEND, LONGEST_STREAK
from world.rulesets.jiffy.tables import (
    AMBUSH,
    BIND_DIE,
    BIND_TIME,
    CRAWL,
    DEED_TIME,
    DISARM_PENALTY,
    DRAW_TIME,
    GUARD_TIME,
    PACE,
    STAND_TIME,
)

FREE = (ACT, DEFEND)
"""Someone who is asked about a parry is free, and may do anything else instead."""

VERBS = (
    Verb(
        "attack",
        attacks.attack,
        "attack <target>[=<weapon>][/<hit location>][/times <number>]",
        "Start an attack, which lands after the weapon's speed in jiffies. A hit location aims it, at a penalty."
        " /times keeps it up until you are wounded or the target falls.",
        "attack Bob",
        FREE,
        targeted=True,
    ),
    Verb(
        "parry",
        attacks.parry,
        "parry [<attacker>][=<weapon>] [at <jiffy>]",
        "Block an attack that you can see coming. It takes a third of your weapon's speed and must finish by the time"
        " the attack lands. It starts as early as it can, unless you name a jiffy: parry at 11.",
        "parry",
        FREE,
    ),
    Verb(
        "defend",
        attacks.defend,
        "defend [parry | none]",
        "Take the best parry, or with none let the attack come and do something else.",
        "defend",
        FREE,
    ),
    bare(
        "riposte",
        attacks.riposte,
        "Straight after a parry, strike back at that attacker with the same weapon, in less than its usual time."
        " It keeps the aim of your last attack on them.",
        FREE,
    ),
    bare("again", attacks.again, "Repeat your last attack.", FREE),
    Verb(
        "aim",
        attacks.aim,
        "aim <target>=<hit location>",
        "Attack one hit location, at its penalty. Nobody learns where you aimed until the blow lands.",
        "aim Bob=head",
        FREE,
        targeted=True,
    ),
    Verb(
        "disarm",
        attacks.disarm,
        "disarm <target>[=<weapon>]",
        f"A melee attack at {DISARM_PENALTY} that knocks a weapon to the ground and does no damage.",
        "disarm Bob",
        FREE,
        targeted=True,
    ),
    bare("guard", actions.guard, f"Stand ready until an attack on you is evident, or for {GUARD_TIME} jiffies.", FREE),
    bare("done", actions.guard, "Do nothing for now: the same as guard.", FREE, aliases=("pass",)),
    Verb(
        "wait",
        actions.wait,
        "wait [<jiffies>]",
        "Let that many jiffies go by, or one. You can still parry.",
        "wait 3",
        FREE,
        ("hold",),
    ),
    Verb(
        "move",
        actions.move,
        "move <name> | <position>",
        f"Close with someone or go to a position, at {PACE} meters a jiffy, or {CRAWL} if prone.",
        "move 10",
        FREE,
    ),
    bare("stand", actions.stand, f"Get up, in {STAND_TIME} jiffies.", FREE),
    Verb(
        "wield",
        actions.wield,
        "wield <weapon> | none",
        f"Draw a weapon or pick up one that you dropped, in {DRAW_TIME} jiffies. It is free before the first action.",
        "wield dagger",
        FREE,
        ("draw",),
        free_while_gathering=True,
    ),
    Verb(
        "wear",
        actions.wear,
        "wear <armor> | none",
        "Change armor, before the fight's first action.",
        "wear mail",
        free_while_gathering=True,
    ),
    Verb(
        "bind",
        actions.bind,
        "bind [<name>][=<hit location>]",
        f"Spend {BIND_TIME} jiffies on a First Aid check that restores d{BIND_DIE} to one location, by default the"
        " worst. It also works between fights.",
        "bind Bob",
        FREE,
        targeted=True,
        outside=True,
    ),
    Verb(
        "act",
        actions.act,
        "act <seconds>=<deed> | <what you do>[/roll <skill>]",
        f"Do anything else. It takes two jiffies for each second, or {DEED_TIME} if you give no time; the referee can"
        " change that with +combat/init.",
        "act 3=bar the door",
        FREE,
    ),
    *(verb for verb in deeds.verbs(*FREE) if verb.name == "use"),
    bare(
        "ambush",
        actions.ambush,
        f"Before your first action, and with the referee's consent, add {AMBUSH} to the start time of each foe who"
        " has not acted.",
        needs_referee=True,
    ),
    bare(
        "cancel",
        actions.cancel,
        "Take back an order that is still sealed, end a guard or a wait, or stop repeating an attack.",
    ),
)

STANDING_ORDERS = (
    Setting(
        "defense",
        "ask",
        "When you could parry: be asked, parry whenever able (best or parry), or let it come.",
        ("ask", "best", "parry", "none"),
    ),
    Setting(
        "counter",
        "choose",
        "After a parry: choose what to do, or strike back at once unless you have just been wounded.",
        ("choose", "riposte"),
    ),
    Setting(
        "attacks",
        "once",
        f"Make each attack once, or repeat it until you are wounded, the target falls or {LONGEST_STREAK} are made.",
        ("once", "repeat"),
    ),
)
