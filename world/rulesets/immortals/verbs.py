"""The commands and standing orders, with their help."""

from world.engine import deeds
from world.engine.orders import Setting, Verb
from world.kit.verbs import bare
from world.rulesets.immortals import answers, exchange, postures
from world.rulesets.immortals.defenses import POLICIES
from world.rulesets.immortals.state import DECLARE, DEFEND, SOFTEN

_WHEN = ("needed", "always", "never")
STANDING_ORDERS = (
    Setting(
        "defense",
        "best",
        "best tries void, parry and dodge, skipping any that cannot tie. chain tries all three; ask asks at each blow.",
        POLICIES,
    ),
    Setting("ride", "needed", "When to ride a blow. needed is only to stay up, or when you say so if asked.", _WHEN),
    Setting(
        "absorb", "needed", "When to buy off damage. needed is only to stay up, or when you say so if asked.", _WHEN
    ),
    Setting("overspend", "0", "The most power that the best defense may spend to stop one blow."),
)


def _declaring(name: str, usage: str, text: str, example: str, *, targeted: bool = True) -> Verb:
    return Verb(name, answers.declare, usage, text, example, (DECLARE,), targeted=targeted)


VERBS = (
    _declaring(
        "attack",
        "attack <target>[=<weapon>][/times <n>][/power <n>][/thrust|/swing]",
        "Declare an attack, in secret. It is your whole declaration, and includes readying the weapon and closing in "
        "if you must. /times repeats it, each 1 weaker and later, and more than two weakens them all. /power adds 1 "
        "to each attack for each power spent.",
        "attack Bob/times 2",
    ),
    _declaring(
        "declare",
        "declare <action>, <action>, ...",
        "Declare up to ten actions in order, in secret: attack, thrust, swing, cast, charge, finish, move and wield. "
        "The list may also hold defend <policy> for this exchange, posture <name> for the next, and draw.",
        "declare thrust Bob, swing Bob, defend void parry, posture defensive",
        targeted=False,
    ),
    _declaring(
        "thrust", "thrust <target>[=<weapon>]", "Declare a thrust, which comes sooner than a swing.", "thrust Bob"
    ),
    _declaring("swing", "swing <target>[=<weapon>]", "Declare a swing, which comes later than a thrust.", "swing Bob"),
    _declaring(
        "cast",
        "cast <target>[=<spell>][/magazine][/times <n>][/power <n>]",
        "Declare a spell that you have a pool for. /magazine releases one cast beforehand, as quick as a trigger.",
        "cast Bob=force bolt/magazine",
    ),
    _declaring(
        "charge",
        "charge <target>[=<weapon>][/power <n>]",
        "From the charge posture, declare a rush of 3 to 10 m that ends in a blow and spreads fear.",
        "charge Bob",
    ),
    _declaring(
        "finish", "finish <target>", "Declare a killing blow on someone helpless. Nothing else kills.", "finish Bob"
    ),
    _declaring(
        "move",
        "move <position> | move <name>",
        "Declare a move to a position, or to within reach of someone. Each 3 m is one action.",
        "move 3",
        targeted=False,
    ),
    _declaring(
        "draw",
        "draw",
        "After three exchanges without damage, agree to a draw. It holds if everyone standing agrees.",
        "draw",
        targeted=False,
    ),
    bare(
        "done",
        answers.done,
        "Declare no action, keeping your pools for defense. When asked about a blow, let it come.",
        (DECLARE, DEFEND, SOFTEN),
        aliases=("pass",),
    ),
    *deeds.verbs(DECLARE),
    bare("cancel", exchange.cancel, "Withdraw your declaration before the exchange resolves."),
    Verb(
        "posture",
        postures.posture,
        "posture <name>[/feint <name>]",
        "Take a neutral, defensive, aggressive or charge posture from the next exchange, or at once before the first. "
        "It lasts until you change it. /feint shows another, if you have the Feint skill.",
        "posture aggressive",
    ),
    Verb(
        "feint",
        postures.feint,
        "feint <posture> | feint none",
        "Show a false posture from the next exchange. Only those whose Feint is as high as yours see the true one.",
        "feint defensive",
    ),
    Verb(
        "wield",
        answers.wield,
        "wield <weapon or shield> | wield none | wield no shield",
        "Declare a change of weapon or shield, which takes as long as a swing. Before the first exchange it is free.",
        "wield dagger",
        (DECLARE,),
        free_while_gathering=True,
    ),
    Verb(
        "wear",
        answers.wear,
        "wear <armor>",
        "Change armor, before the first exchange only.",
        "wear leather",
        (DECLARE,),
        free_while_gathering=True,
    ),
    Verb(
        "defend",
        answers.defend,
        "defend [best | none | chain | void | parry | dodge ...]",
        "When asked, give your whole answer to a blow: the best, none, or the defenses that you name. You are asked "
        "only after +defense ask; otherwise your standing order answers.",
        "defend void dodge",
        (DEFEND, SOFTEN),
    ),
    Verb(
        "void",
        answers.void,
        "void [power <n>]",
        "When asked, twist aside without moving. It costs nothing; each 6 power adds 1.",
        "void",
        (DEFEND,),
    ),
    Verb(
        "parry",
        answers.parry,
        "parry [weapon | shield | untrained shield] [power <n>]",
        "When asked, parry for 1 point of the pool behind it. An untrained shield uses your weapon's skill and pool.",
        "parry",
        (DEFEND,),
    ),
    Verb(
        "dodge",
        answers.dodge,
        "dodge [away | toward] [power <n>]",
        "When asked, step to safety. Each step takes 1 from your dodge pool before it is compared.",
        "dodge",
        (DEFEND,),
    ),
    bare(
        "ride",
        answers.ride,
        "When asked about a hit, take a third of your void off its damage. That empties your void pool. "
        "+defense ride always does it unasked.",
        (SOFTEN,),
    ),
    Verb(
        "absorb",
        answers.absorb,
        "absorb [<damage>]",
        "When asked about a hit, buy off damage at 2 power a point. Alone, it buys all that you can afford.",
        "absorb 1",
        (SOFTEN,),
    ),
)
