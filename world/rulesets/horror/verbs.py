"""The fight commands and standing orders."""

from functools import partial

from world.engine import deeds
from world.engine.orders import Setting, Verb
from world.kit.verbs import bare
from world.rulesets.horror import flow

_declaration = partial(Verb, act=flow.declare, answers=(flow.DECLARE,))

VERBS = (
    _declaration(
        name="attack",
        usage="attack <target>[=<weapon>][/shots <n>][/knockout][/range <band>][/parry <name>]",
        help="Declare an attack in secret, with the weapon in hand or else a fist. A gun in hand fires in phase 1, and "
        "with /shots again in phases 3 and 4. A weapon that is not in hand is drawn and used once, in phase 3. "
        "/knockout needs a weapon that news weapons marks for it. /parry adds your one parry of the round.",
        example="attack Bob/parry Bob",
        targeted=True,
    ),
    _declaration(
        name="dodge",
        usage="dodge [/parry <name>]",
        help="Give up your action to dodge every blow of this round, and its first bullet. A parry may go with it.",
        example="dodge",
    ),
    _declaration(
        name="parry",
        usage="parry [<name>[=<weapon>]][/dodge]",
        help="Do nothing but parry one fighter's blow. To attack as well, type attack <target>/parry <name>. "
        "Bare hands cannot parry a weapon, and nothing parries a bullet.",
        example="parry Bob",
    ),
    _declaration(
        name="defend",
        usage="defend [dodge | parry | none]",
        help="Spend the round on the best defense: a dodge, and a parry against the likeliest attacker if you can.",
        example="defend",
    ),
    bare(
        "done",
        flow.done,
        "Declare no action. You keep any hold that you have, and your standing order for defense applies.",
        (flow.DECLARE, flow.BLEED),
        aliases=("pass",),
    ),
    _declaration(
        name="grapple",
        usage="grapple <target>[=knock down | immobilize | disarm | injure | knockout]",
        help="Try for a hold in phase 3; the target's own Grapple roll can foil it. From the next round, name one "
        "option each round. The hold lasts until you do something else or they escape.",
        example="grapple Bob",
        targeted=True,
    ),
    _declaration(
        name="escape", usage="escape", help="Try to break a hold, STR against STR, in phase 3.", example="escape"
    ),
    _declaration(name="release", usage="release", help="Let go of the one you hold.", example="release"),
    _declaration(
        name="free",
        aliases=("pull",),
        usage="free [<weapon>]",
        help="Pull out a weapon that lodged when it impaled. It takes the round and a roll of the weapon's skill.",
        example="free",
    ),
    _declaration(
        name="treat",
        aliases=("aid", "firstaid"),
        usage="treat [<name>][=first aid | medicine]",
        help="Treat the worst untreated wound with your better healing skill. A pass restores 1d3, stops bleeding and "
        "ends a knockout. In a fight it is your action, in phase 2. It also works between fights.",
        example="treat Bob",
        targeted=True,
        outside=True,
    ),
    _declaration(
        name="care",
        aliases=("tend",),
        usage="care [<name>]",
        help="With training in Medicine and a passed roll, take a patient into care: they heal 2d3 a week, not 1d3, "
        "until they are whole or wounded again. It works in a fight or between fights.",
        example="care Bob",
        targeted=True,
        outside=True,
    ),
    _declaration(
        name="cast",
        usage="cast <target>=<spell>",
        help="Cast a spell that you have learned, in phase 2. It cannot be parried or dodged. See news spells.",
        example="cast Bob=wither",
        targeted=True,
        outside=True,
    ),
    _declaration(
        name="skill",
        usage="skill <skill>",
        help="Spend the round on a skill roll, in phase 2. What it achieves is for the scene to say.",
        example="skill spot hidden",
    ),
    _declaration(name="reload", usage="reload [<gun>]", help="Spend the round filling a gun.", example="reload"),
    _declaration(
        name="move",
        usage="move <name or position>",
        help="Move up to 8 yards in phase 3, in place of an attack.",
        example="move 8",
    ),
    _declaration(name="stand", usage="stand", help="Spend the round getting up.", example="stand"),
    _declaration(
        name="wield",
        aliases=("ready", "draw"),
        usage="wield <weapon | none>",
        help="Spend the round readying a weapon, or picking up one that you dropped. It is free before round 1.",
        example="wield rapier",
        free_while_gathering=True,
    ),
    _declaration(
        name="wear",
        usage="wear <armor | none>",
        help="Spend the round changing armor. It is free before round 1.",
        example="wear leather jacket",
        free_while_gathering=True,
    ),
    bare("cancel", flow.cancel, "Withdraw your declaration and make another. You can until the last fighter declares."),
    *deeds.verbs(flow.DECLARE),
)

STANDING_ORDERS = (
    Setting(
        "defense",
        "ask",
        "parry adds a parry when it can, dodge makes done a dodge, and best does both. none never defends for you.",
        ("ask", "best", "dodge", "parry", "none"),
    ),
    Setting("repeat", "off", "Repeat your last attack while you can, until you are hurt or seized.", ("off", "on")),
)
