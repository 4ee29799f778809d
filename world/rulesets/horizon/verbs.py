"""The commands of these rules, with their help."""

from world.engine import deeds
from world.engine.orders import Verb
from world.kit.verbs import bare
from world.rulesets.horizon import acts, checks
from world.rulesets.horizon.state import DEATH_SAVE, REACT, TURN

ON_TURN = (TURN,)
READY_HELP = (
    "Spend your Act to hold an action for the first enemy who comes within reach, attacks, or traces. "
    "It is an attack on them, unless you give another Act or a move: ready reach=grapple, ready attack=move 30. "
    "It then fires by itself and uses your reaction. It lapses as your next turn starts."
)

VERBS = (
    Verb(
        "attack",
        acts.attack,
        "attack <target>[=<weapon or inscription>][/finish]",
        "Spend your Act on one attack, or take the opportunity attack that you are offered. "
        "Add /finish to strike someone who has fallen.",
        "attack Bob",
        (TURN, REACT),
        targeted=True,
    ),
    Verb(
        "trace",
        acts.trace,
        "trace [<target>=]<inscription>",
        "Spend your Act on an inscription that you know. With no target, it is for yourself.",
        "trace Bob=fire bolt",
        ON_TURN,
        aliases=("cast",),
        outside=True,
    ),
    bare("dodge", acts.dodge, "Spend your Act so that attacks on you have disadvantage until your next turn.", ON_TURN),
    Verb(
        "assist",
        acts.assist,
        "assist <ally>",
        "The Help action: spend your Act to give an ally advantage on their next attack or check.",
        "assist Bob",
        ON_TURN,
        targeted=True,
    ),
    Verb(
        "use",
        acts.use,
        "use [<target or mark>=]<item, ability or power>",
        "Spend your Act on an item that you carry, an ability or a +power. With no target, it is for yourself.",
        "use Bob=potion",
        ON_TURN,
        aliases=("drink",),
        outside=True,
    ),
    Verb(
        "treat",
        acts.treat,
        "treat [<name>][=<item or inscription>]",
        "Spend your Act on the first healing that you have left. It also works between fights; see news healing.",
        "treat Bob",
        ON_TURN,
        targeted=True,
        outside=True,
    ),
    Verb("ready", acts.ready, "ready reach|attack|trace[=<weapon or command>]", READY_HELP, "ready attack", ON_TURN),
    Verb("hold", acts.ready, "hold reach|attack|trace[=<weapon or command>]", READY_HELP, "hold attack", ON_TURN),
    bare("disengage", acts.disengage, "Spend your Act so that moving draws no opportunity attacks this turn.", ON_TURN),
    bare("dash", acts.dash, "Spend your Act to double this turn's movement. Then type move.", ON_TURN),
    bare(
        "hide",
        acts.hide,
        "In cover, spend your Act on a Stealth check. You count as invisible until you attack or leave the cover.",
        ON_TURN,
    ),
    Verb(
        "grapple",
        acts.grapple,
        "grapple <target>",
        "Spend your Act on opposed Might checks. If you win, the target cannot move while you stay in reach.",
        "grapple Bob",
        ON_TURN,
        targeted=True,
    ),
    bare("escape", acts.escape, "Spend your Act on opposed Might checks to end a grapple.", ON_TURN),
    Verb(
        "move",
        acts.move,
        "move <name>[/away] | move <position>",
        "Close with someone, back away from them, or go to a position in feet. You may move before and after your "
        "Act. Leaving an enemy's reach draws an opportunity attack.",
        "move Bob/away",
        ON_TURN,
    ),
    bare("stand", acts.stand, "Get up from prone, for half your speed.", ON_TURN),
    bare(
        "done",
        acts.done,
        "End your turn, or let an opportunity attack go and keep your reaction.",
        (TURN, REACT, DEATH_SAVE),
        aliases=("pass",),
    ),
    bare("cancel", acts.cancel, "Stop a move that waits on a reaction, or drop a readied action."),
    Verb(
        "wield",
        acts.wield,
        "wield <weapon>|none",
        "Change weapon. It is free until the fight begins, and then takes your Act.",
        "wield greataxe",
        ON_TURN,
        free_while_gathering=True,
    ),
    Verb(
        "wear",
        acts.wear,
        "wear <armor>|shield|no shield|none",
        "Change armor before the fight begins. After that you can only take up or put down a shield, for your Act.",
        "wear shield",
        ON_TURN,
        free_while_gathering=True,
    ),
    Verb(
        "check",
        checks.check,
        "check <stat or skill>[=<figure to meet>]",
        "Roll a check that the scene calls for, with your wounds and conditions counted. It costs nothing.",
        "check hearing=12",
    ),
    Verb(
        "save",
        checks.save,
        "save <stat>[=<figure to meet>]",
        "Roll a save that the scene calls for, with your wounds and conditions counted. It costs nothing.",
        "save finesse=13",
    ),
    deeds.verbs(*ON_TURN)[0],
)
